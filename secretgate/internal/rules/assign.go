package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

var (
	// nameClosers can stand between a name and its operator: "a"], `a`, **a**.
	nameClosers = shape.Only("\"'`*]")
	listGap     = shape.Only(" \t\r\n[")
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
	case strings.HasPrefix(rest, "=>"), strings.HasPrefix(rest, ":="), strings.HasPrefix(rest, ":-"), strings.HasPrefix(rest, "=="):
		return s.afterOperator(n, at+2, true)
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
	case rest[0] == ',' || rest[0] == ';' || rest[0] == '|' || text[closed] == '\t':
		return s.nextCell(n, closed)
	}
	return false
}

// afterOperator takes a bare word for certain only if firm; a quoted one always is.
func (s *scanner) afterOperator(n name, at int, firm bool) bool {
	v := s.valueAt(blanks.Skip(s.ahead(at), at))
	isCall := strings.HasSuffix(s.textOf(v), ")") || strings.HasPrefix(s.text[v.end:], ")")
	return s.judge(n, v, v.quoted || firm && !isCall)
}

// afterColon is wary, because documentation describes a name after a colon as often as it sets it.
func (s *scanner) afterColon(n name, at int, inMarkup bool) bool {
	text := s.ahead(at)
	if strings.HasPrefix(text[at:], "**") && whitespace.At(text, at+2) {
		at, inMarkup = at+2, true
	}
	start := listGap.Skip(text, at)
	if strings.HasPrefix(text[start:], "- ") || strings.HasPrefix(text[start:], "!!str ") || isAnchor(text, start) {
		start = blanks.Skip(text, whitespace.Seek(text, start))
	}
	gap := text[at:start]
	v := s.valueAt(start)
	if gap == "" && !v.quoted && !s.startsLine(n) && n.class != cookie { // a scope or a path, as in secrets:read
		return s.judge(n, v, false)
	}
	if strings.Contains(gap, "\n") && !v.quoted && (!s.endsField(v.end) || strings.ContainsAny(strings.TrimRight(s.textOf(v), "="), "=:")) {
		after, isHeader := s.afterScheme(v)
		return isHeader && s.judge(n, value{start: v.start, end: after.end}, true)
	}
	certain := v.quoted && text[start] != '`' ||
		!inMarkup && !strings.Contains(gap, "\n") && s.startsLine(n) && s.endsField(v.end) && !isCapitalised(s.textOf(v))
	return s.judge(n, v, certain) || s.plainPassphrase(n, v, inMarkup)
}

func isAnchor(text string, at int) bool {
	end := nameChars.Skip(text, min(at+1, len(text)))
	return strings.HasPrefix(text[at:], "&") && end > at+1 && blanks.At(text, end)
}

func isCapitalised(word string) bool {
	return shape.Upper.At(word, 0) && shape.Lower.All(word[1:])
}

// plainPassphrase finds the unquoted words of "passphrase: maple otter lantern quartz".
func (s *scanner) plainPassphrase(n name, v value, inMarkup bool) bool {
	if v.quoted || inMarkup || n.class != password || !strings.Contains(n.text, "phrase") && !strings.EqualFold(n.text, "mnemonic") {
		return false
	}
	text := s.ahead(v.start)
	v.end = v.start + len(strings.TrimSpace(text[v.start:lineEnd(text, v.start)]))
	return strings.Count(s.textOf(v), " ") >= 3 && s.judge(n, v, true)
}

// afterFlag finds the next argument, on a command line or in a list of them.
func (s *scanner) afterFlag(n name, at int) bool {
	start, inList := s.nextArgument(at)
	v := s.valueAt(start)
	if start == at || strings.HasPrefix(s.textOf(v), "--") {
		return false
	}
	return s.judge(n, v, inList || n.class == key || v.quoted && s.text[start] != '`')
}

// nextArgument skips the commas, dashes and continuation marks between two arguments.
func (s *scanner) nextArgument(at int) (start int, inList bool) {
	text := s.ahead(at)
	start = whitespace.Skip(text, at)
	switch rest := text[start:]; {
	case strings.HasPrefix(rest, ","):
		start = whitespace.Skip(text, start+1)
		if strings.HasPrefix(text[start:], "//") || strings.HasPrefix(text[start:], "# ") {
			start = whitespace.Skip(text, lineEnd(text, start))
		}
		return start, quotes.At(text, start) && text[start] != '`'
	case strings.HasPrefix(rest, "- ") && strings.Contains(text[at:start], "\n"):
		return blanks.Skip(text, start+1), !quotes.At(text, at-1) || text[at-1] != '`'
	case len(rest) > 1 && strings.IndexByte("\\^`", rest[0]) >= 0 && (rest[1] == '\n' || rest[1] == '\r'):
		return whitespace.Skip(text, start+1), false
	}
	return start, false
}

// nextCell finds a value later in the row of a table, or in the next argument of a call.
func (s *scanner) nextCell(n name, at int) bool {
	text := s.ahead(at)
	text = text[:lineEnd(text, at)]
	if text[at] != '\t' {
		at = blanks.Skip(text, at)
	}
	separator := text[at]
	cells := 1
	if separator == '|' {
		cells = 4
	}
	for ; cells > 0 && at < len(text); cells-- {
		end := len(text)
		if next := strings.IndexByte(text[at+1:], separator); next >= 0 {
			end = at + 1 + next
		}
		start := blanks.Skip(text, at+1)
		v := s.valueAt(start)
		if !v.quoted {
			v.end = max(v.start, min(v.end, end))
		}
		isField := strings.HasPrefix(strings.TrimLeft(s.ahead(v.end)[v.end:], "\"' "), ":")
		if _, isHeader := s.afterScheme(v); start < end && !isField && (isHeader || s.fillsCell(v, end)) && s.judge(n, v, false) {
			return true
		}
		at = end
	}
	return false
}

func (s *scanner) fillsCell(v value, end int) bool {
	return v.end >= end || v.quoted || strings.Trim(s.text[v.end:end], " \r\"')];") == ""
}

// basic finds "Basic …" without a header's name before it.
func (s *scanner) basic(at int) {
	start := at + len("basic ")
	v := value{start: start, end: cookieChars.Skip(s.ahead(start), start)}
	s.reportIf(v.end-v.start >= 12 && shape.IsBasicCredential(strings.TrimRight(s.textOf(v), ".")), v, kindHeader)
}

// shortFlag finds curl's "-u user:password", and the "-p" of commands that take a password.
func (s *scanner) shortFlag(at int) {
	text, start := s.ahead(at), at+1
	end := nameChars.Skip(text, start)
	next, _ := s.nextArgument(nameClosers.Skip(text, end))
	switch flag := text[start:end]; {
	case flag == "-u" || flag == "--user" || flag == "--proxy-user":
		if strings.HasPrefix(text[end:], "=") {
			next = end + 1
		}
		s.userAndPassword(s.valueAt(next), ':', kindPassword)
	case len(flag) >= 2 && strings.IndexByte("pPaw", flag[1]) >= 0 && s.takesPassword(start, flag[:2]):
		if len(flag) > 2 {
			next = start + 2
		}
		v := s.valueAt(next)
		s.reportIf(shape.IsPassword(s.textOf(v), len(flag) > 2 || v.quoted) && !strings.Contains(s.textOf(v), ":"), v, kindPassword)
	}
}

func (s *scanner) takesPassword(at int, flag string) bool {
	for word := range strings.FieldsFuncSeq(s.behind(at), func(r rune) bool { return r > 127 || !nameChars[r] }) {
		if vocabulary().PasswordFlags.Has(word + ":" + flag) {
			return true
		}
	}
	return false
}
