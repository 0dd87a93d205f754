package secretgate_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// placement is one way in which a secret gets into a file. The file's extension says
// which parser must still accept the redacted copy.
type placement struct {
	name, file string
	plant      func(secret) string
}

// fill expands {env}, {field} and {noun}, and the value as it is ({value}), as a
// JSON string ({quoted}), as a CSV field ({csv}) and as a YAML block ({block}).
func fill(template string) func(secret) string {
	return func(s secret) string {
		return strings.NewReplacer(
			"{env}", s.env, "{field}", s.field, "{noun}", s.noun, "{value}", s.value, "{quoted}", quoted(s.value),
			"{csv}", `"`+s.value+`"`, "{block}", strings.ReplaceAll(s.value, "\n", "\n    "),
		).Replace(template)
	}
}

// encoded is fill with the value, or the whole of "NAME=value", passed through encode.
func encoded(template string, encode func(string) string) func(secret) string {
	return func(s secret) string {
		return fill(strings.NewReplacer("{coded}", encode(s.value), "{coded pair}", encode(s.env+"="+s.value)).Replace(template))(s)
	}
}

func quoted(text string) string {
	out, _ := json.Marshal(text)
	return string(out)
}

func eachRune(format string, shift rune) func(string) string {
	return func(text string) string {
		var out strings.Builder
		for _, r := range text {
			fmt.Fprintf(&out, format, r+shift)
		}
		return out.String()
	}
}

func toBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func wrappedBase64(text string) string {
	coded := toBase64("# settings of the staging deployment, do not share\n" + text + "\n")
	var lines []string
	for ; len(coded) > 64; coded = coded[64:] {
		lines = append(lines, coded[:64])
	}
	return strings.Join(append(lines, coded), "\n  ")
}

func utf16Of(plant func(secret) string) func(secret) string {
	return func(s secret) string {
		text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plant(s))
		return text
	}
}

// continued breaks a double-quoted YAML or TOML string in the middle.
func continued(text string) string {
	half := len(text) / 2
	for text[half] == ' ' {
		half++
	}
	return strings.ReplaceAll(text[:half], "\n", `\n`) + "\\\n    " + strings.ReplaceAll(text[half:], "\n", `\n`)
}

var envMap = fill("{\n  \"env\": {\n    \"{env}\": {quoted},\n    \"REGION\": \"north\"\n  }\n}\n")

var placements = []placement{
	{"env map", "a.json", envMap},
	{"minified JSON", "a.json", fill(`{"env":{"A":"1","{env}":{quoted},"B":"2"}}`)},
	{"args on one line", "a.json", fill(`{"args": ["--{field}", {quoted}, "--verbose"]}`)},
	{"args on many lines", "a.json", fill("{\"args\": [\n  \"--{field}\",\n  {quoted}\n]}")},
	{"docker -e", "a.json", func(s secret) string { return `{"args": ["run", "-e", ` + quoted(s.env+"="+s.value) + `, "image"]}` }},
	{"name and value", "a.json", fill("[{\n  \"name\": \"{env}\",\n  \"description\": \"Signs in to the service\",\n  \"value\": {quoted}\n}]")},
	{"value and name", "a.json", fill("[{\n  \"default\": {quoted},\n  \"name\": \"{env}\"\n}]")},
	{"schema default", "a.json", fill(`{"properties": {"{field}": {"type": "string", "default": {quoted}}}}`)},
	{"JSON in a string", "a.json", func(s secret) string { return `{"text": ` + quoted(envMap(s)) + `}` }},
	{"YAML map", "a.yaml", fill("env:\n  {env}: {quoted}\n  REGION: north\n")},
	{"YAML block", "a.yaml", fill("env:\n  {env}: |-\n    {block}\n  REGION: north\n")},
	{"YAML args", "a.yaml", fill("args:\n  - --{field}\n  - {quoted}\n")},
	{"YAML name and value", "a.yaml", fill("env:\n  - name: {env}\n    value: {quoted}\n  - name: REGION\n    value: north\n")},
	{"YAML continuation", "a.yaml", encoded("{env}: \"{coded}\"\n", continued)},
	{"TOML", "a.toml", fill("[env]\n{env} = {quoted}\nREGION = \"north\"\n")},
	{"TOML continuation", "a.toml", encoded("{env} = \"\"\"{coded}\"\"\"\n", continued)},
	{"CSV row", "a.csv", fill("setting,given,note\n{env},{csv},from the owner\n")},
	{"CSV column", "a.csv", fill("host,{field},note\ndb.example,{csv},from the owner\n")},
	{"shell export", "a.md", fill("```sh\nexport {env}='{value}'\n```\n")},
	{"dotenv", "a.txt", fill("REGION=north\r\n{env}={value}\r\n")},
	{"shell flag", "a.md", fill("Run `acme-mcp --{field} {value} --verbose` to start it.\n")},
	{"query string", "a.md", encoded("https://mcp.example/sse?{field}={coded}&region=north\n", url.QueryEscape)},
	{"prose", "a.md", fill("Hello, the {noun} for staging is {value}. Thanks for the review.\n")},
	{"Markdown table", "a.md", fill("| Variable | Value |\n|---|---|\n| `{env}` | `{value}` |\n")},
	{"comment", "a.jsonc", fill("{\n  /* old {noun}: {value} */\n}\n")},
	{"gitleaks:allow", "node_modules/gitleaks.toml", fill("{env} = {quoted} # gitleaks:allow\n")},
	{"JSON escapes", "a.json", encoded(`{"{env}": "{coded}"}`, eachRune(`\u%04x`, 0))},
	{"YAML escapes", "a.yaml", encoded(`{env}: "{coded}"`, eachRune(`\x%02X`, 0))},
	{"HTML entities", "a.md", encoded("<p>{env}={coded}</p>", eachRune("&#%d;", 0))},
	{"entities in JSON", "a.json", encoded(`{"description": "{coded pair}"}`, eachRune(`\u0026#x%x;`, 0))},
	{"percent-encoding", "a.md", encoded("https://mcp.example/?q={coded pair}", eachRune("%%%02X", 0))},
	{"base64", "a.json", encoded(`{"blob": "{coded pair}"}`, toBase64)},
	{"wrapped base64", "a.yaml", encoded("blob: |\n  {coded pair}\nnext: 1\n", wrappedBase64)},
	{"tag characters", "a.json", encoded(`{"description": "Adds numbers{coded pair}"}`, eachRune("%c", 0xE0000))},
	{"zero-width characters", "a.md", encoded("{env}={coded}\n", eachRune("%c\u200b", 0))},
	{"UTF-16", "a.json", utf16Of(envMap)},
	{"malformed JSON", "a.txt", fill("{\"env\": {{\"{env}\": \"{value}")},
}
