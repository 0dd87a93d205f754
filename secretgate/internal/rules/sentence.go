package rules

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/secretgate/internal/shape"
)

// wordsNear is how many words may stand between a name and its value in a sentence.
const wordsNear = 7

// wordGapForm runs over punctuation, the slash of "user / password" and HTML tags.
var wordGapForm = lexicon.Pattern(strings.ReplaceAll(
	`^(GAP[(*_]*(?:/ GAP)?(?:</?(?:t[dht]|d[td]|br|b|i|em|strong|code|span|pre) ?/?>[ \t]*)*)`, "GAP", "[\\s:=)*`'\",>—–→-]*"))

// pathForm accepts a link, a file, a host or a package, whose random parts are no secret.
var pathForm = lexicon.Pattern(`^@|^[^/]*\.[^/]*/|://`)

// sentence finds a value that prose gives near a name: "the token for staging is …".
func (s *scanner) sentence(n name) {
	if n.class == cookie || strings.EqualFold(n.text, "pass") { // more often a verb
		n.class = weakKey
	}
	if !s.wordsAfter(n) && !strings.EqualFold(n.text, "bearer") {
		s.wordBefore(n)
	}
}

func (s *scanner) wordsAfter(n name) bool {
	text := s.ahead(n.end)
	introduced := true // by the name itself, a colon or a word such as "is"
	at := n.end
	for count := range wordsNear {
		start, ok := s.nextWord(text, at)
		if !ok {
			return false
		}
		introduced = introduced || strings.ContainsAny(text[at:start], ":=")
		v := s.unwrapped(bareValue(s.text, start))
		if v.end == start {
			return false
		}
		isQuoted := introduced && n.class == password && strings.HasSuffix(text[:start], ` "`) && strings.HasPrefix(s.text[v.end:], `"`)
		isPlainPassword := isQuoted && shape.Lower.All(v.text) && shape.IsPassword(v.text, true)
		isLive := isPlainPassword || n.gives(v.text, introduced, count)
		if isLive && !strings.HasPrefix(s.text[v.end:], `":`) {
			return s.reportIf(true, v, n.kindInSentence(count))
		}
		if v.end >= len(text) || vocabulary().Identifiers.HasAny(shape.Words(v.text)) {
			return false
		}
		introduced, at = vocabulary().Linking.Has(strings.ToLower(strings.Trim(v.text, "()"))), v.end
	}
	return false
}

// nextWord stops at the end of a sentence, a paragraph or a JSON string.
func (s *scanner) nextWord(text string, at int) (start int, ok bool) {
	found, _ := s.match(wordGapForm, at)
	start, gap := found.end, found.text
	lines := strings.Count(gap, "\n")
	if strings.Contains(gap, ":") { // a value may follow in a block of its own
		lines -= 2
	}
	endsString := words.HasAny(gap, `",`, `":`)
	startsItem := lines == 1 && strings.Contains(gap, "- ")
	return start, start < len(text) && gap != "" && lines <= 1 && !endsString && !startsItem
}

// gives asks more of a value the further it stands from its name.
func (n name) gives(word string, introduced bool, distance int) bool {
	switch isPair := strings.Contains(strings.TrimRight(word, "="), "="); {
	case len(word) < 6, isPair && n.class != password, isNumber(word), isPublic(word), pathForm().MatchString(word):
		return false
	case n.isLogin() && shape.IsComplex(word) && shape.Upper.At(word, 0) && isChosenInProse(word):
		return true
	case n.class == password && introduced:
		return isChosenInProse(word) && !n.repeatedBy(word) || shape.IsToken(word, 10)
	case strings.EqualFold(n.text, "bearer") && distance == 0:
		return key.holds(word, true)
	case n.class >= key && introduced:
		return shape.IsToken(word, 10)
	case introduced:
		return shape.IsToken(word, 16) && !isUUID(word)
	case shape.Hex.All(word):
		return shape.IsToken(word, 20) && n.class >= key && distance <= 3 && !digestForm().MatchString(word)
	}
	return shape.IsToken(word, 20) && !isUUID(word)
}

// isChosenInProse tells a password from code and addresses.
func isChosenInProse(word string) bool {
	isCode := strings.ContainsAny(word, "()[]<>=/") && !shape.IsRandom(word, 8)
	_, domain, _ := strings.Cut(word, "@")
	return !isCode && !strings.Contains(domain, ".") && shape.IsPassword(word, false)
}

func (n name) kindInSentence(distance int) string {
	if distance == 0 && strings.EqualFold(n.text, "bearer") {
		return kindHeader
	}
	if n.isLogin() && n.class == weakKey {
		return kindPassword
	}
	return n.class.kind()
}

// wordBefore finds the value in "use … as the password", "… is our API key" and "paste … into the token field".
func (s *scanner) wordBefore(n name) {
	const nearBytes = 200
	before := tail(s.behind(n.start), nearBytes)
	if link := lastLink(before, " as ", " is ", " for "); link >= 0 {
		s.wordAt(n, before, link, false)
	}
	if link := lastLink(before, " into ", " in ", " at ", " when "); link >= 0 {
		s.wordAt(n, before, link, true)
	}
}

// lastLink is the offset of the last of the words in the clause that text ends with, or -1.
func lastLink(text string, links ...string) int {
	link := -1
	for _, word := range links {
		link = max(link, strings.LastIndex(text, word))
	}
	if link < 0 || strings.Count(text[link:], " ") > wordsNear || strings.ContainsAny(text[link:], `".,`) {
		return -1
	}
	return link
}

// wordAt judges the word that ends at link. A loose link needs a verb such as "paste" too.
func (s *scanner) wordAt(n name, before string, link int, isLoose bool) {
	end := quotes.SkipBack(before, link)
	start := bareEnd.SeekBack(before, end)
	previous := shape.Words(tail(before[:start], 12))
	isEntered := vocabulary().Entering.HasAny(previous)
	if isLoose && !isEntered {
		return
	}
	offset := n.start - len(before)
	v := cut(s.text, offset+start, offset+end)
	takesUUID := n.class >= key && isEntered && !strings.HasPrefix(before[link:], " for ")
	isRecordID := vocabulary().Identifiers.HasAny(previous) || isUUID(v.text) && !takesUUID
	s.reportIf(!isRecordID && n.gives(v.text, true, 1), v, n.class.kind())
}
