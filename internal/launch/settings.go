package launch

import (
	"slices"
	"strings"
)

// Kind says how a setting reaches the server, by the inventory's names.
type Kind string

// The kinds of setting.
const (
	Variable Kind = "variable"
	Header   Kind = "header"
	Flag     Kind = "flag"
)

// Setting is a variable, a header or a flag that a command gives.
type Setting struct {
	Kind        Kind
	Name, Value Word
}

// Flags pairs each flag among the words with the value in it or after it.
// Those that pass on a variable or a header, such as --env, become that.
func Flags(words []Word) []Setting { return allFlags(words, func(string) bool { return true }) }

func allFlags(words []Word, takesValue func(name string) bool) (flags []Setting) {
	for len(words) > 0 {
		more, rest := leadingFlags(words, takesValue)
		flags, words = append(flags, more...), rest[min(1, len(rest)):]
	}
	return flags
}

// leadingFlags reads flags up to the first word that is neither one nor the value of one.
func leadingFlags(words []Word, takesValue func(name string) bool) (flags []Setting, rest []Word) {
	for ; len(words) > 0 && isFlag(words[0]); words = words[1:] {
		if strings.Trim(words[0].Text, "-") == "" {
			continue
		}
		name, value, joined := words[0].cut("= ")
		if value = value.trim(`"'`); !joined && len(words) > 1 && !isFlag(words[1]) && takesValue(name.Text) {
			value, words = words[1], words[1:]
		}
		if s := passedOn(Setting{Flag, name, value}); s.Name.Text != "" {
			flags = append(flags, s)
		}
	}
	return flags, words
}

func isFlag(word Word) bool { return strings.HasPrefix(word.Text, "-") }

// passedOn is the variable or the header that a flag carries, or else the flag.
func passedOn(flag Setting) Setting {
	name, _, _ := strings.Cut(flag.Value.Text, "=")
	switch {
	case flag.is("--env"), flag.is("-e") && IsAssignment(name+"="):
		return assigned(flag.Value)
	case flag.is("--header", "--headers", "-H"):
		name, value, _ := flag.Value.cut(":=")
		return Setting{Header, name.trim(" "), value.trim(" ")}
	}
	return flag
}

func assigned(word Word) Setting {
	name, value, _ := word.cut("=")
	return Setting{Variable, name, value.unquoted()}
}

func (s Setting) is(flags ...string) bool {
	return s.Kind == Flag && slices.Contains(flags, s.Name.Text)
}

// note keeps the settings that can bear on the server: no short flags, and none that only tell a runner how to fetch.
func (l *Launch) note(settings []Setting) {
	for _, s := range settings {
		name := strings.TrimSuffix(strings.TrimSuffix(s.Name.Text, "_MODE"), "_TYPE")
		if choosesTransport := s.is("--transport", "-t") || strings.HasSuffix(name, "TRANSPORT"); choosesTransport && s.Value.Text != "" {
			l.Transport = s.Value
		}
		isShort := s.Kind == Flag && !strings.HasPrefix(s.Name.Text, "--")
		if !isShort && !s.is("--rm", "--interactive", "--init", "--pull", "--yes", "--from", "--package", "--python", "--with", "--volume", "--mount") {
			l.Settings = append(l.Settings, s)
		}
	}
}
