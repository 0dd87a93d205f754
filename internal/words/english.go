package words

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/mcpvet/mcpvet/internal/lists"
)

// Short words that are frequent in one group of languages and rare in the other.
const (
	englishWords = `the of to and for with from by on is are be this that an or all it its as at if you your
		which into can will not new get list use when about`
	foreignWords = `de la el los las del una uno un por para con que se es y al su sus
		um uma os dos das da na em com ao pelo pela não ou seu sua
		le les des du une et pour dans sur avec est au aux à
		der die und ein eine einen einer eines mit für von den dem zu im aus nach ist auf oder
		il di della dei degli delle gli nel
		het een voor naar och för att ett dan yang untuk dari dengan ve bir için của và các dla się`
)

var shortWords = sync.OnceValues(func() (english, foreign map[string]bool) {
	return lists.Set(strings.Fields(englishWords)), lists.Set(strings.Fields(foreignWords))
})

// IsEnglish reports whether the tokens could be English. Text too short to tell counts as English.
func IsEnglish(tokens []Token) bool {
	english, foreign, plain, otherScript := 0, 0, 0, 0
	isEnglish, isForeign := shortWords()
	for _, token := range tokens {
		switch isASCII := utf8.RuneCountInString(token.Lower) == len(token.Lower); {
		case isASCII && token.Has(Code|Quoted|Hyphen):
		case isEnglish[token.Lower]:
			english++
		case len(token.Lower) == 1 && token.Has(Capital): // a form's Y or N
		case isForeign[token.Lower] && !token.Has(Upper):
			foreign++
		case isASCII:
			plain++
		case strings.ContainsFunc(token.Lower, isOtherScript):
			otherScript += utf8.RuneCountInString(token.Lower)
		default:
			foreign++ // an accented word
		}
	}
	const lettersPerWord = 3
	if otherScript > lettersPerWord*english+plain {
		return false
	}
	const wordsPerForeignWord = 12
	return foreign <= english || foreign*wordsPerForeignWord < plain
}

func isOtherScript(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }
