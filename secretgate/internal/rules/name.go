package rules

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

// class is what a name says about its value.
type class int

const (
	ordinary class = iota
	harmless       // about a secret, or a token of another sort
	weakKey
	key
	password
	cookie
)

const longestName = 96

var nameChars = shape.Alnum("_-.")

// name is a word or identifier that announces a secret.
type name struct {
	value
	class class
}

func (n name) isFlag() bool { return strings.HasPrefix(n.text, "-") }

// isLogin reports whether a user's name may stand between the name and a password.
func (n name) isLogin() bool {
	return n.class == password || vocabulary().Logins.Has(strings.ToLower(n.text))
}

// name tries each way in which the name around a stem can lead to a value.
func (s *scanner) name(at int, stem string) {
	from := max(s.nameTo, at-longestName)
	start := from + nameChars.SkipBack(s.text[from:], at-from)
	end := nameChars.Skip(s.text, at)
	s.nameTo = end
	if end-start > longestName {
		return
	}
	if start > 0 && s.text[start-1] == '\\' && start < at { // the letter of an escape such as \n
		start++
	}
	n := name{value: cut(s.text, start, start+len(strings.TrimRight(s.text[start:end], ".")))}
	if stem == "sensitive" || strings.EqualFold(strings.ReplaceAll(n.text, "_", ""), "issecret") {
		s.markedSecret(n)
		return
	}
	if n.class = classify(n.text); n.class < weakKey {
		return
	}
	if n.class = s.inContext(n); n.class < weakKey || s.isInPublicAddress(start) {
		return
	}
	const groupsNear = 60
	if n.class == password && s.groupedPassword(n.end, min(len(s.text), n.end+groupsNear)) {
		return
	}
	// A random value can hold "Pw" or "Key" by chance, which announces nothing to its neighbours.
	if !s.assignment(n) && !s.neighbour(n) && !shape.IsRandom(n.text, tokenNoise) {
		s.column(n)
		s.sentence(n)
	}
}

// inContext reads "API key" and "page token" as the names that they are.
func (s *scanner) inContext(n name) class {
	if n.start < 2 || s.text[n.start-1] != ' ' || !shape.Letters.All(n.text) {
		return n.class
	}
	before := s.behind(n.start - 1)
	previous := before[shape.Letters.SkipBack(before, len(before)):]
	if n.class == password || len(previous) < 3 || strings.EqualFold(previous, "from") {
		return n.class
	}
	return classify(previous + "_" + n.text)
}

// classify goes by the last word of a name that means a secret, and by the words beside it.
func classify(text string) class {
	v := vocabulary()
	parts := shape.Words(text)
	for i, word := range slices.Backward(parts) {
		c := classOf(word)
		if c == ordinary {
			continue
		}
		before, after := "", parts[i+1:]
		if i > 0 {
			before = parts[i-1]
		}
		isVariable := text == strings.ToUpper(text)
		isOtherSort := c != password && v.Before.Harmless.Has(before)
		isCredential := isVariable && isEnvironmentKey(word, before)
		isOwned := v.Before.Owners.Has(before) || before != "" && isVariable
		switch {
		case v.After.Harmless.HasAny(after), v.Before.Switches.Has(before), isOtherSort && !isCredential:
			return harmless
		case slices.ContainsFunc(after, func(w string) bool { return !v.After.Neutral.Has(w) }):
			return weakKey
		case c == weakKey && strings.HasPrefix(word, "key") && isOwned:
			return key
		}
		return c
	}
	return ordinary
}

// isEnvironmentKey accepts PROJECT_TOKEN and STORAGE_KEY, which are credentials as
// variables, although projectKey and storageKey are not as arguments.
func isEnvironmentKey(word, before string) bool {
	isCredential := word != "key" || before == "storage" || before == "primary"
	return isCredential && !strings.HasPrefix(before, "pub")
}

func classOf(word string) class {
	switch v := vocabulary(); {
	case v.Passwords.Has(word) || words.HasAnySuffix(word, v.Endings.Password.List()...):
		return password
	case v.Keys.Has(word) || words.HasAnySuffix(word, v.Endings.Key.List()...):
		return key
	case v.Weak.Has(word) || words.HasAnySuffix(word, v.Endings.Weak.List()...):
		return weakKey
	case v.Cookies.Has(word):
		return cookie
	}
	return ordinary
}

// holds reports whether a value is live under a name of this class. certain says
// that the value is assigned to the name, and does not merely stand near it.
func (c class) holds(value string, certain bool) bool {
	switch {
	case isPublic(value):
		return false
	case c == password:
		return shape.IsPassword(value, certain) || shape.IsToken(value, 16)
	case c == weakKey:
		return shape.IsToken(value, 14) && !isUUID(value)
	case isChosen(value):
		return true
	case !certain:
		return shape.IsToken(value, 10) && !isNumber(value)
	}
	return shape.IsToken(value, 6) && len(value) >= 8 && !isNumber(value)
}

// isChosen accepts a password that a person chose where a key would be expected.
func isChosen(value string) bool {
	if strings.Contains(value, "://") { // a link has its own rule
		return false
	}
	if user, secret, ok := strings.Cut(value, ":"); ok && nameChars.All(user) {
		return shape.IsPassword(secret, false) && !strings.Contains(secret, ":")
	}
	return len(value) >= 8 && shape.IsComplex(value) && !strings.Contains(value, "=") && shape.IsPassword(value, false)
}

func (c class) kind() string {
	if c == password {
		return kindPassword
	}
	return kindKey
}

var numberChars = shape.Only("0123456789.-:+TZ")

// isNumber accepts counts and times, but not digits enough for a key.
func isNumber(value string) bool {
	return numberChars.All(value) && (len(value) < 16 || !shape.Digits.All(value))
}

var (
	uuidForm   = lexicon.Pattern(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)
	digestForm = lexicon.Pattern(`^[[:xdigit:]]{40}([[:xdigit:]]{24})?$`) // a commit id or a SHA-256
	// publicForm accepts a version, a digest that says what it is, a cloud machine and the address of a blockchain token.
	publicForm = lexicon.Pattern(`^(v\d+\.\d+\.\d+(-|$)|sha256:|SHA256:|sha512-|h1:|[a-z]+-0[0-9a-f]{16}$|0x[[:xdigit:]]{40}$)`)
)

func isUUID(value string) bool   { return uuidForm().MatchString(value) }
func isPublic(value string) bool { return publicForm().MatchString(value) }
