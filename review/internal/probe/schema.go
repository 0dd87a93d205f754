package probe

import (
	"fmt"
	"strings"

	"github.com/mcpvet/mcpvet/review/internal/check"
)

// addCredential notes an argument that holds a secret, and not a page token or a key's name.
func (p *profile) addCredential(a argument) {
	if !a.isText() || a.name.has("page", "next", "pagination", "continuation", "cursor", "sync", "idempotency", "public") {
		return
	}
	isSecret := a.name.endsIn("password", "passwd", "passphrase", "apikey", "credential", "mnemonic") ||
		a.name.endsIn("key") && a.name.has("api", "secret", "private", "access") ||
		a.name.endsIn("token") && a.name.has("api", "access", "auth", "bearer", "refresh", "personal", "oauth", "bot") ||
		a.name.endsIn("secret") && a.name.has("client", "app", "api", "webhook") ||
		a.name.pair("connection", "string") >= 0
	if !isSecret && a.name.endsIn("token", "secret", "authorization") {
		isSecret = opening(a.Description.Value).has("api", "access", "authentication", "auth", "bearer", "oauth", "credential")
	}
	if isSecret {
		p.credentials = append(p.credentials, a.input("", true))
	}
}

// addLoose notes an object that takes any properties, and a count with no ceiling.
func (p *profile) addLoose(a argument) {
	if a.CatchAll && !strings.ContainsAny(a.Path, ".[") {
		p.catchAlls = append(p.catchAlls, a.input("", true))
	}
	isNumber := strings.Contains(a.Type, "integer") || strings.Contains(a.Type, "number")
	if !isNumber || a.Bounded || len(a.Enum) > 0 {
		return
	}
	isCount := a.name.endsIn("limit", "count", "depth") || a.name.pair("page", "size") >= 0 || a.name.pair("per", "page") >= 0 ||
		a.name.has("max", "num") && a.name.endsIn("result", "row", "item", "record")
	if !isCount {
		return
	}
	// A ceiling that only the description states is still documented.
	if says := strings.ToLower(a.Description.Value); !strings.ContainsAny(says, "123456789") || !statesCeiling(says) {
		p.unbounded = append(p.unbounded, a.input("", true))
	}
}

func statesCeiling(description string) bool {
	for _, words := range []string{"max ", "max:", "maximum:", "maximum is", "maximum 1", "maximum 5", "up to", "at most", "1-", "between", "capped"} {
		if strings.Contains(description[min(1, len(description)):], words) {
			return true
		}
	}
	return false
}

func credentials(r row) []input { return r.credentials }
func catchAlls(r row) []input   { return r.catchAlls }

func argumentCredential(v *view) result {
	s, aside := v.needed.taking(credentials), false
	if s.isEmpty() {
		s, aside = v.excluded.taking(credentials), true
	}
	if s.isEmpty() {
		return result{}
	}
	r := result{aside: aside, observation: check.Observation{
		Topic: check.Arguments, Label: "Credentials as arguments", Evidence: s.quotes(),
		Text: fmt.Sprintf("%s %s a credential%s, where it would pass through the model and its transcripts.", s.names(), s.agree("takes", "take"), s.in()),
	}}
	if aside {
		r.observation.Text += s.agree(" It is", " They are") + " outside the subset."
	} else {
		r.question = s.ask(fmt.Sprintf("Can %s come from the server's configuration instead of from the agent?", s.arguments()))
	}
	return r
}

// isOpen reports whether a tool's schema takes arguments and does not reject others.
func isOpen(r row) bool { return r.HasSchema && !r.Closed && len(r.Arguments) > 0 }

// argumentLoose is silent about open schemas alone: nearly every server has them.
func argumentLoose(v *view) result {
	var parts []string
	open := v.needed.taking(catchAlls)
	if !open.isEmpty() {
		parts = append(parts, fmt.Sprintf("%s %s any properties%s.", open.names(), open.agree("accepts", "accept"), open.in()))
	}
	unbounded := v.needed.taking(func(r row) []input { return r.unbounded })
	if !unbounded.isEmpty() {
		parts = append(parts, fmt.Sprintf("%s %s no maximum for %s.", unbounded.names(), unbounded.agree("states", "state"), unbounded.arguments()))
	}
	if parts == nil {
		return result{}
	}
	if lax := v.needed.where(isOpen); len(lax) == len(v.needed) {
		parts = append(parts, "No schema in the subset rejects unknown properties.")
	} else if len(lax) > 0 {
		parts = append(parts, fmt.Sprintf("%s %s not reject unknown properties.", lax.names(), lax.agree("does", "do")))
	}
	return result{observation: check.Observation{
		Topic: check.Arguments, Label: "Loose inputs", Text: strings.Join(parts, " "),
		Evidence: append(firstOf(open.quotes(), 1), firstOf(unbounded.quotes(), 1)...),
	}}
}
