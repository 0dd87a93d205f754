package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

var (
	// argumentGap is the comma and comment, the dash or the continuation mark between two arguments.
	argumentGap = lexicon.Pattern(`^(\s*,\s*(?:(?://|# ).*\s*)?|\s*\n\s*- [ \t]*|\s*[\\^` + "`" + `][\r\n]\s*|\s*)`)
	pinnedForm  = lexicon.Pattern(`[:/]|@.*\.`)
)

// afterFlag finds the next argument, on a command line or in a list of them.
func (s *scanner) afterFlag(n name, at int) bool {
	start := s.nextArgument(at)
	v, gap := s.valueAt(start), strings.TrimSpace(s.text[at:start])
	if start == at || strings.HasPrefix(v.text, "--") {
		return false
	}
	isItem := gap == "-" && s.text[at-1] != '`'
	return s.judge(n, v, isItem || n.class == key || s.isString(v, start))
}

func (s *scanner) nextArgument(at int) int {
	gap, _ := s.match(argumentGap, at)
	return gap.end
}

// shortFlag finds curl's "-u user:password", the "-p" of commands that take a password,
// and a key after the "-k" of any command.
func (s *scanner) shortFlag(at int) {
	text, start := s.ahead(at), at+1
	end := nameChars.Skip(text, start)
	next := func() value {
		if strings.HasPrefix(text[end:], "=") {
			return s.valueAt(end + 1)
		}
		return s.valueAt(s.nextArgument(nameClosers.Skip(text, end)))
	}
	switch flag := text[start:end]; {
	case flag == "-u" || flag == "--user" || flag == "--proxy-user":
		s.userAndPassword(next(), ':', kindPassword)
	case len(flag) >= 2 && strings.IndexByte("pPaw", flag[1]) >= 0 && s.takesPassword(start, flag):
		v, isJoined := next(), len(flag) > 2
		if isJoined {
			v = s.valueAt(start + 2)
		}
		s.reportIf(shape.IsPassword(v.text, isJoined || v.quoted) && !strings.Contains(v.text, ":"), v, kindPassword)
	case vocabulary().Flags.Secret.Has(flag):
		v := s.unwrapped(next())
		if !s.reportIf(isKeyOnItsOwn(v.text), v, KindLaunch) && at < s.launchTo {
			s.flagValue(v)
		}
	}
}

// flagValue asks less of what follows such a flag in a launch entry.
func (s *scanner) flagValue(v value) {
	if _, secret, hasUser := strings.Cut(v.text, ":"); hasUser && isChosen(v.text) && shape.Letters.At(secret, 0) {
		s.report(v.end-len(secret), v.end, KindLaunch)
		return
	}
	isKey := shape.IsToken(v.text, 7) && !isNumber(v.text) && !locationForm().MatchString(v.text)
	s.reportIf((isKey || isChosen(v.text)) && !pinnedForm().MatchString(v.text), v, KindLaunch)
}

func (s *scanner) takesPassword(at int, flag string) bool {
	const longestCommand = 160
	before := tail(s.behind(at), longestCommand)
	for start, end := range nameChars.Runs(before, 1) {
		use := before[start:end] + ":" + flag[:2]
		if isJoined := len(flag) > 2 && vocabulary().Flags.Joined.Has(use); isJoined || vocabulary().Flags.Password.Has(use) {
			return true
		}
	}
	return false
}
