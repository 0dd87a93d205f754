package allowlist

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
)

// checkNames refuses a subset in which a name could mean more than its own tool to the client.
func (g *grant) checkNames(d dialect) error {
	const hint = "leave that tool out of the subset with mcpvet review, or ask the owner to rename it"
	c, allowed := d.client, map[string]string{}
	if d.normalise == nil {
		d.normalise = func(name string) string { return name }
	}
	for _, name := range g.tools {
		if !isPlain(name) || strings.ContainsAny(name, d.separators) {
			return refusal("the tool name "+inventory.Literal(name)+" could act as a pattern or as syntax in "+string(c), hint)
		}
		allowed[d.normalise(name)] = name
		if c == Docker { // the gateway also compares the whole of server:tool with bare names
			allowed[d.normalise(g.key+":"+name)] = name
		}
	}
	for _, name := range g.excluded {
		if twin, clash := allowed[d.normalise(name)]; clash {
			return refusal(string(c)+" cannot tell "+inventory.Literal(twin)+" from "+inventory.Literal(name)+", which is outside the subset", hint)
		}
	}
	return nil
}

// isPlain admits no wildcard, list separator, variable, quote, option or hidden character.
func isPlain(name string) bool {
	return name != "" && name[0] != '-' && strings.TrimSpace(name) == name && inventory.Visible(name) == name &&
		!strings.ContainsFunc(name, func(r rune) bool {
			return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("_-./: ", r)
		})
}

// lookAlikes returns the excluded tools that a lenient client could take for allowed ones.
func (g *grant) lookAlikes() []string {
	allowed := lists.Set(lists.Map(g.tools, slug))
	return lists.Where(g.excluded, func(name string) bool { return slug(name) != "" && allowed[slug(name)] })
}

// caseless also joins characters, such as the Kelvin sign and k, that only one of the two mappings does.
func caseless(name string) string { return strings.ToLower(strings.ToUpper(strings.TrimSpace(name))) }

// underscored is a name as Claude Code has it, which replaces each UTF-16 unit of any other character.
func underscored(name string) string {
	var out strings.Builder
	for _, r := range name {
		if isKeyCharacter(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Repeat("_", utf16.RuneLen(r)))
		}
	}
	return out.String()
}

func isKeyCharacter(r rune) bool { return isAlphanumeric(r) || r == '_' || r == '-' }

func isAlphanumeric(r rune) bool {
	return r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// keyFromName keeps a name that can be a key. Otherwise it drops the namespace, unless the rest says nothing.
func keyFromName(name string) string {
	if isPlain(name) && !strings.ContainsAny(name, "/: ") && slug(name) != "" {
		return name
	}
	namespace, rest, found := strings.Cut(name, "/")
	key := slug(rest)
	if !found {
		key = slug(name)
	} else if key == "mcp" || key == "server" || key == "mcp-server" {
		key = slug(namespace[strings.LastIndexByte(namespace, '.')+1:] + "-" + key)
	}
	return cmp.Or(key, "server")
}

func slug(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !isAlphanumeric(r) }), "-")
}
