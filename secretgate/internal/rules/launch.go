package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

// KindLaunch is the kind of a value that only its place in a launch entry gives away.
const KindLaunch = "a key in a launch command or in the server's address"

var (
	// schemaForm tells an argument that is called env or headers from a launch entry's.
	schemaForm = lexicon.Pattern(`^\{[^}]*"(type|description)"`)
	scriptForm = lexicon.Pattern(`^(node|python3?) +(-m |\S+\.(m?js|py) )`)
	// variablesForm accepts the variables that are set before a command.
	variablesForm = lexicon.Pattern(`(\w+=\S+ +)+$`)
	// commandForm runs to the end of the last continued line, or of the code, string or clause around it.
	commandForm = lexicon.Pattern(`(?s)^((?:\\\r?\n| ` + "`" + `\r?\n|"[^"\n]*"|\\[^n]|[^\\])*?)(?:[\n` + "`" + `]|"[,:}\]\r\n]|\\n| and | then |\\?$)`)

	endpointForm = lexicon.Pattern(`(?i)^mcp\.|^[^?]*/(mcp|sse)(/[\w-]+)?[/.,)>]*(\?|$)`)
)

// launchField judges the value of a field such as "args" or "env", in JSON, YAML or TOML.
func (s *scanner) launchField(at int) {
	text := s.ahead(at)
	end := shape.Letters.Skip(text, at)
	field := strings.ToLower(text[at:end])
	if at < s.launchTo || shape.Alphanumerics.At(text, at-1) || !vocabulary().Fields.Launch.Has(field) {
		return
	}
	if strings.HasPrefix(text[end:], "]") && strings.HasPrefix(s.behind(at), "[") { // the heading of a TOML table
		s.launchWords(end+1, s.entryEnd(whitespace.Skip(text, end+1), 0))
		return
	}
	operator, ok := s.afterField(end)
	if !ok {
		return
	}
	start := whitespace.Skip(text, operator)
	switch rest := text[start:]; {
	case schemaForm().MatchString(rest), text[at:end] == "Args": // of a function, in a docstring
	case words.HasAnyPrefix(rest, "[", "{"):
		s.launchWords(start+1, s.listEnd(start+1))
	case strings.Contains(text[operator:start], "\n"):
		s.launchWords(start, s.blockEnd(start, s.columnOf(at)))
	case field == "command" || field == "args":
		if v := s.valueAt(start); v.quoted {
			s.launchWords(v.start, v.end)
		} else {
			s.commandLine(start)
		}
	}
}

// listEnd is the bracket that closes a list or a map.
func (s *scanner) listEnd(at int) int {
	text := s.farAhead(at)
	// A sample may leave its brackets open.
	return closing(text, at, func(at int) bool { return strings.HasPrefix(text[at:], "\n```") })
}

// blockEnd ends the YAML lines that belong to a field in the given column.
func (s *scanner) blockEnd(at, column int) int {
	text := s.farAhead(at)
	for end := at; ; {
		indent := s.columnOf(at)
		if strings.HasPrefix(text[at:], "- ") {
			indent++
		}
		if at == len(text) || indent <= column {
			return end
		}
		end = lineEnd(text, at)
		at = whitespace.Skip(text, end)
	}
}

// script judges a command whose program is also a word of prose.
func (s *scanner) script(at int) {
	if scriptForm().MatchString(s.ahead(at)[at:]) {
		s.commandLine(at)
	}
}

func (s *scanner) commandLine(at int) {
	if at >= s.launchTo {
		end := at + len(commandForm().FindStringSubmatch(s.farAhead(at)[at:])[1])
		s.launchWords(at-len(variablesForm().FindString(s.behind(at))), end)
	}
}

// launchWords judges each value under the flag, field or variable before it.
func (s *scanner) launchWords(from, to int) {
	s.launchTo = max(s.launchTo, to)
	s.groupedPassword(from, to)
	var used value
	for _, p := range s.parts(from, to) {
		_, isField := s.afterField(p.label.end)
		isLabel := isField || strings.HasPrefix(p.label.text, "-") || p.label.text == strings.ToUpper(p.label.text)
		s.launchPart(p, isLabel && p.label != used)
		used = p.label
	}
}

// launchPart passes what is labelled as an identifier. In a link that takes two words, as in "team_id", since a bare "id" may be all that opens it.
func (s *scanner) launchPart(p part, isLabelled bool) {
	if p.place == inAddress {
		isLabelled = len(shape.Words(p.label.text)) > 1
	}
	isIdentifier := isLabelled && namesRecord(p.label.text)
	s.reportIf(p.place != inHost && !isIdentifier, p.value, KindLaunch)
}

// isServerAddress accepts a link that is shaped like an MCP endpoint, or that a client's entry gives as one.
func (s *scanner) isServerAddress(start, end int) bool {
	if endpointForm().MatchString(s.text[start:end]) {
		return true
	}
	label := strings.ToLower(strings.TrimRight(s.behind(shape.Letters.SkipBack(s.text, start-len("://"))), " \t\"'`*:=|"))
	if !words.HasAnySuffix(label, "url", "uri", "endpoint") {
		return false
	}
	field := strings.NewReplacer(" ", "", "_", "").Replace(tail(label, 16))
	return vocabulary().Address.Fields.Within(field) || vocabulary().Address.Marks.Within(strings.ToLower(tail(s.text[:start], Reach)))
}
