package secretgate_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
)

const (
	digits = "0123456789"
	lower  = "abcdefghijklmnopqrstuvwxyz"
	upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	hexits = "0123456789abcdef"
	base62 = digits + lower + upper
)

// dice makes every secret of the tests at run time, so that none is committed.
type dice struct{ *rand.Rand }

func newDice(seed uint64) dice { return dice{rand.New(rand.NewPCG(seed, 1))} }

func (d dice) text(alphabet string, n int) string {
	out := make([]byte, n)
	for i := range out {
		out[i] = alphabet[d.IntN(len(alphabet))]
	}
	return string(out)
}

func (d dice) pick(choices string) string {
	list := strings.Fields(choices)
	return list[d.IntN(len(list))]
}

func (d dice) word() string {
	return d.pick("maple otter lantern quartz harbour winter falcon copper meadow juniper saffron thunder velvet walrus")
}

func (d dice) capital() string {
	word := d.word()
	return strings.ToUpper(word[:1]) + word[1:]
}

func (d dice) uuid() string {
	h := d.text(hexits, 32)
	return h[:8] + "-" + h[8:12] + "-" + h[12:16] + "-" + h[16:20] + "-" + h[20:]
}

// secret is a value with the names that people give it.
type secret struct {
	// value is what is pasted, and core the part of it that must never be shown.
	value, core string
	// env is the name of a variable, field that of a field or flag, and noun its name in prose.
	env, field, noun string
}

type kind struct {
	name string
	make func(dice) secret
}

func (d dice) key(core string) secret {
	name := d.pick("api_key token access_token client_secret auth_token secret_key")
	return secret{
		value: core, core: core,
		env:   d.pick("ACME_ WIKI_ CRM_") + strings.ToUpper(name),
		field: strings.ReplaceAll(name, "_", "-"),
		noun:  strings.ReplaceAll(name, "_", " "),
	}
}

func (d dice) password(value string) secret {
	return secret{value: value, core: value, env: d.pick("DB_PASSWORD PGPASSWORD SMTP_PASS ADMIN_PWD"), field: d.pick("password db-password"), noun: "password"}
}

// selfEvident is a value that must be caught under a name that says nothing.
func selfEvident(before, core, after string) secret {
	return secret{value: before + core + after, core: core, env: "UPSTREAM", field: "upstream", noun: "setting"}
}

func vendor(prefix, alphabet string, n int) func(dice) secret {
	return func(d dice) secret { return selfEvident(prefix, d.text(alphabet, n), "") }
}

func (d dice) jwt() secret {
	encode := func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }
	claims := fmt.Sprintf(`{"sub":%q,"exp":%s}`, d.text(base62, 12), d.text(digits, 10))
	return selfEvident(encode(`{"alg":"HS256","typ":"JWT"}`)+"."+encode(claims)+".", d.text(base62+"-_", 43), "")
}

func (d dice) privateKey() secret {
	label := d.pick("RSA EC OPENSSH") + " PRIVATE" + " KEY-----"
	var lines []string
	for range 4 {
		lines = append(lines, d.text(base62+"+/", 64))
	}
	return selfEvident("-----BEGIN "+label+"\n", strings.Join(lines, "\n")+"\n"+d.text(base62, 14)+"==", "\n-----END "+label)
}

func (d dice) leet() string {
	return strings.NewReplacer("o", "0", "e", "3", "a", "4").Replace(d.capital()+d.word()) + d.text("!#$%*@", 1) + d.text(digits, 1)
}

var kinds = []kind{
	{"GitHub token", vendor("ghp_", base62, 36)},
	{"GitLab token", vendor("glpat-", base62, 20)},
	{"Stripe key", vendor("sk_live_", base62, 24)},
	{"AWS key id", vendor("AKIA", upper+"234567", 16)},
	{"Google key", vendor("AIza", base62+"-_", 35)},
	{"DigitalOcean token", vendor("dop_v1_", hexits, 64)},
	{"model provider key", vendor("sk-", base62, 48)},
	{"Slack token", func(d dice) secret {
		return selfEvident("xoxb-"+d.text(digits, 12)+"-"+d.text(digits, 13)+"-", d.text(base62, 24), "")
	}},
	{"random key", func(d dice) secret { return d.key(d.text(base62, 24+d.IntN(24))) }},
	{"hex key", func(d dice) secret { return d.key(d.text(hexits, 32)) }},
	{"short key", func(d dice) secret { return d.key(d.text(base62, 12+d.IntN(5))) }},
	{"letters-only key", func(d dice) secret { return d.key(d.text(lower, 24)) }},
	{"base64 key", func(d dice) secret { return d.key(d.text(base62+"+/", 43) + "=") }},
	{"UUID key", func(d dice) secret { return d.key(d.uuid()) }},
	{"word and number", func(d dice) secret { return d.password(d.word() + d.text(digits, 2+d.IntN(3))) }},
	{"policy password", func(d dice) secret { return d.password(d.capital() + d.text(digits, 4) + d.text("!#$%*@&", 1)) }},
	{"leet password", func(d dice) secret { return d.password(d.leet()) }},
	{"generated password", func(d dice) secret { return d.password(d.text(base62, 2) + d.text(base62+"!#$%*@^", 14)) }},
	{"JWT", dice.jwt},
	{"private key", dice.privateKey},
	{"Bearer header", func(d dice) secret { return selfEvident("Authorization: Bearer ", d.text(base62, 32), "") }},
	{"Basic header", func(d dice) secret {
		return selfEvident("Authorization: Basic ", base64.StdEncoding.EncodeToString([]byte(d.word()+":"+d.leet())), "")
	}},
	{"cookie", func(d dice) secret { return selfEvident("Cookie: theme=dark; visit=", d.text(base62, 26), "") }},
	{"connection URL", func(d dice) secret {
		return selfEvident(d.pick("postgres mongodb+srv amqps https")+"://reports:", d.capital()+d.text(digits, 3), "@db.example:5432/main")
	}},
	{"connection pairs", func(d dice) secret {
		return selfEvident("Server=db.example;User Id=reports;Password=", d.leet(), ";Encrypt=true")
	}},
	{"Slack webhook", func(d dice) secret {
		return selfEvident("https://hooks.slack.com/services/T"+d.text(upper+digits, 10)+"/B"+d.text(upper+digits, 10)+"/", d.text(base62, 24), "")
	}},
	{"other webhook", func(d dice) secret {
		return selfEvident("https://chat.example/api/webhooks/"+d.text(digits, 18)+"/", d.text(base62+"-_", 68), "")
	}},
}
