package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

var (
	// nameClosers can stand between a name and its operator: "a"], `a`, **a**.
	nameClosers = shape.Only("\"'`*]")
	listGap     = shape.Only(" \t\r\n[")
	// yamlMarkForm accepts the dash, tag or anchor before a value.
	yamlMarkForm = lexicon.Pattern(`^((?:-|!!str|&[\w.-]+)[ \t]+)`)
)

// assignment finds the value in NAME=V, "name": "V", <name>V, --name V and their like.
func (s *scanner) assignment(n name) bool {
	text := s.ahead(n.end)
	closed := nameClosers.Skip(text, n.end)
	at := blanks.Skip(text, closed)
	if at == len(text) {
		return false
	}
	switch rest := text[at:]; {
	case words.HasAnyPrefix(rest, "=>", ":=", ":-", "=="):
		return s.afterOperator(n, at+2, rest[:2] != "==")
	case rest[0] == '=':
		// After "KEY=" a space or a new line means that the value was left empty.
		isEmpty := at == closed && whitespace.At(text, at+1)
		return s.afterOperator(n, at+1, !isEmpty && (at == closed || s.startsLine(n)))
	case rest[0] == ':':
		return s.afterColon(n, at+1, closed > n.end && text[n.end] != '"' && text[n.end] != '\'')
	case rest[0] == '>' && at == closed:
		v := s.valueAt(whitespace.Skip(text, at+1))
		return strings.HasPrefix(s.text[whitespace.Skip(s.ahead(v.end), v.end):], "</") && s.judge(n, v, true)
	case n.isFlag():
		return s.afterFlag(n, closed)
	case words.HasAnyPrefix(rest, ",", ";", "|") || text[closed] == '\t':
		return s.nextCell(n, closed)
	}
	return false
}

// afterOperator takes a bare word for certain only if firm; a quoted one always is.
func (s *scanner) afterOperator(n name, at int, firm bool) bool {
	v := s.valueAt(blanks.Skip(s.ahead(at), at))
	if strings.HasPrefix(v.text, "(") && quotes.At(s.text, v.start+1) { // auth=("user", "password")
		second := s.nextArgument(min(len(s.text), s.valueAt(v.start+1).end+1))
		n.class = password
		return s.judge(n, s.valueAt(second), false)
	}
	isCall := strings.HasSuffix(v.text, ")") || strings.HasPrefix(s.text[v.end:], ")")
	return s.judge(n, v, v.quoted || firm && !isCall)
}

// afterColon is wary, because documentation describes a name after a colon as often as it sets it.
func (s *scanner) afterColon(n name, at int, inMarkup bool) bool {
	text := s.ahead(at)
	if strings.HasPrefix(text[at:], "**") && whitespace.At(text, at+2) {
		at, inMarkup = at+2, true
	}
	start := listGap.Skip(text, at)
	if mark, ok := s.match(yamlMarkForm, start); ok {
		start = mark.end
	}
	gap := text[at:start]
	v := s.valueAt(start)
	if gap == "" && !v.quoted && !s.startsLine(n) && n.class != cookie { // a scope or a path, as in secrets:read
		return s.judge(n, v, false)
	}
	isBelow := strings.Contains(gap, "\n")
	standsAlone := s.endsField(v.end) && !strings.ContainsAny(strings.TrimRight(v.text, "="), "=:")
	if isBelow && !v.quoted && !standsAlone {
		after, isHeader := s.afterScheme(v)
		return isHeader && s.judge(n, cut(s.text, v.start, after.end), true)
	}
	isJSONNumber := strings.HasPrefix(text[n.end:], `"`) && shape.Digits.All(v.text)
	isSetting := !inMarkup && !isBelow && s.startsLine(n) && s.endsField(v.end) && !shape.IsCapitalised(v.text)
	certain := s.isString(v, start) || isJSONNumber || isSetting
	return s.judge(n, v, certain) || !inMarkup && s.plainPassphrase(n, v)
}

// plainPassphrase finds the unquoted words of "passphrase: maple otter lantern quartz".
func (s *scanner) plainPassphrase(n name, v value) bool {
	isPhrase := strings.Contains(n.text, "phrase") || strings.EqualFold(n.text, "mnemonic")
	if v.quoted || n.class != password || !isPhrase {
		return false
	}
	line := s.text[v.start:lineEnd(s.ahead(v.start), v.start)]
	v.end = v.start + len(strings.TrimSpace(line))
	v.text = s.text[v.start:v.end]
	return strings.Count(v.text, " ") >= 3 && s.judge(n, v, true)
}

// basic finds "Basic …" without a header's name before it.
func (s *scanner) basic(at int) {
	start := at + len("basic ")
	v := cut(s.text, start, cookieChars.Skip(s.ahead(start), start))
	s.reportIf(len(v.text) >= 12 && shape.IsBasicCredential(strings.TrimRight(v.text, ".")), v, kindHeader)
}
