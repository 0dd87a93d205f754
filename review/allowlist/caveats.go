package allowlist

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
)

// with adds to a client's caveats those on the entry itself.
func (e *entry) with(caveats ...string) []string {
	isOnThisMachine := strings.Contains(e.url, "://localhost") || strings.Contains(e.url, "://"+loopback)
	isStartedApart := e.url != "" && e.command != nil
	mayBeSelfHosted := isOnThisMachine || isStartedApart || e.url == standInURL
	return append(caveats,
		"The launch comes from the supplied material, so check it.",
		about("It applies the report's advice: ", e.applied),
		about("The report also advises these, which this entry has no place for, so set them where the server runs: ", e.unplaced),
		about("These are left out. Put one back only if the owner justifies it: ", e.removed),
		about("It refers to these values, which belong in the environment or a secret store and never in the file: ", e.clientReferences()),
		about("It passes no credential. Give any that is needed by reference, where it is used; the material names ", e.unpassed),
		e.howToStart(),
		when(mayBeSelfHosted, "Keep a server that you run on loopback. Any other caller should come through a proxy that authenticates it."),
	)
}

// clientReferences are those that the client expands, and not the command of a self-hosted server.
func (e *entry) clientReferences() []string {
	written := indented(e.asJSON(""))
	return lists.Where(text.Distinct(e.references), func(variable string) bool { return strings.Contains(written, e.refer(variable)) })
}

func (e *entry) howToStart() string {
	if e.url == "" || e.command == nil {
		return ""
	}
	words := lists.Map(lists.Where(e.env, pair.isFixed), func(p pair) string { return p.name + "=" + shellWord(p.value) })
	secrets := lists.Map(lists.Where(e.env, pair.isReference), func(p pair) string { return p.name })
	command := slices.Clone(e.command)
	for i := range command {
		for _, variable := range e.references {
			command[i] = strings.ReplaceAll(command[i], e.refer(variable), gapFor(variable))
		}
	}
	return strings.TrimSpace("The client only connects. Start the server yourself, with " +
		inventory.Literal(strings.Join(append(words, commandLine(command)), " ")) + ". " + about("It needs ", secrets))
}

// gapsIn names what a person must fill in before the snippet works.
func gapsIn(s Snippet) string {
	gaps := regexp.MustCompile(gapPrefix+`\w+|`+regexp.QuoteMeta(standInURL)).FindAllString(s.Text+s.Companion, -1)
	return about("The review does not hold these, so replace ", slices.Compact(slices.Sorted(slices.Values(gaps))))
}

// about ends a sentence with names, or is empty when there are none.
func about(sentence string, names []string) string {
	return when(len(names) > 0, sentence+inventory.Literals(names, mostNames)+".")
}

func when(holds bool, caveat string) string {
	if holds {
		return caveat
	}
	return ""
}
