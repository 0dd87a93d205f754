package words

import (
	_ "embed"
	"strings"
	"sync"
)

// Form is a word's inflection.
type Form uint8

// The forms.
const (
	Base Form = iota // "write", "file"
	S                // a plural or a third person: "writes", "files"
	Ing              // "writing"
	Ed               // a past tense or participle: "wrote", "written", "deleted"
)

//go:embed irregular.txt
var irregularText string

type inflected struct {
	lemma string
	form  Form
}

var irregular = sync.OnceValue(func() map[string]inflected {
	table := make(map[string]inflected, 768)
	for line := range strings.Lines(irregularText) {
		line, _, _ = strings.Cut(line, "#")
		kind, entries, _ := strings.Cut(line, ":")
		for entry := range strings.FieldsSeq(entries) {
			switch lemma, forms, _ := strings.Cut(entry, "="); kind {
			case "same":
				table[lemma] = inflected{lemma, Base}
			case "silent e":
				stem := strings.TrimSuffix(lemma, "e")
				table[lemma+"s"], table[lemma+"d"], table[stem+"ing"] = inflected{lemma, S}, inflected{lemma, Ed}, inflected{lemma, Ing}
			case "plain":
				table[lemma+"ed"], table[lemma+"ing"] = inflected{lemma, Ed}, inflected{lemma, Ing}
			default:
				form := map[string]Form{"s": S, "ing": Ing, "ed": Ed}[kind]
				for word := range strings.SplitSeq(forms, ",") {
					table[word] = inflected{lemma, form}
				}
			}
		}
	}
	return table
})

// Lemma gives the dictionary form of a word in lower case. Unlike a stemmer, it
// removes inflection only: "executive" and "execution" stay apart from "execute".
func Lemma(lower string) (string, Form) {
	if known, ok := irregular()[lower]; ok {
		return known.lemma, known.form
	}
	n := len(lower)
	switch {
	case n > 2 && lower[n-1] == 's':
		return withoutS(lower)
	case n > 4 && strings.HasSuffix(lower, "ied"):
		return lower[:n-3] + "y", Ed
	case n > 3 && strings.HasSuffix(lower, "ed") && lower[n-3] != 'e' && hasVowel(lower[:n-2]):
		return restored(lower[:n-2]), Ed
	case n > 4 && strings.HasSuffix(lower, "ing") && hasVowel(lower[:n-3]):
		return restored(lower[:n-3]), Ing
	}
	return lower, Base
}

func withoutS(word string) (string, Form) {
	n := len(word)
	switch {
	case word[n-2] == 's' || word[n-2] == 'u' || strings.HasSuffix(word, "sis"):
		return word, Base
	case word[n-2] != 'e':
	case n > 4 && word[n-3] == 'i':
		return word[:n-3] + "y", S
	case HasAnySuffix(word[:n-2], "ss", "sh", "ch", "x", "zz"):
		return word[:n-2], S
	}
	return word[:n-1], S
}

// needsE reports whether a stem lost a final e to its ending.
func needsE(stem string) bool {
	n := len(stem)
	if n < 2 {
		return false
	}
	last, before := stem[n-1], stem[n-2]
	switch {
	case last == before:
		return false
	case last == 'v' || last == 'u' || last == 'z' || last == 's':
		return true
	case last == 'c':
		return !strings.HasSuffix(stem, "sync")
	case last == 'g':
		return before != 'n' || HasAnySuffix(stem, "chang", "rang", "eng")
	case last == 'l' && !isVowel(before):
		return before != 'r' && before != 'w'
	case isVowel(last) || last == 'w' || last == 'x' || !isVowel(before):
		return false
	case n > 2 && isVowel(stem[n-3]) && !HasAnySuffix(stem[:n-2], "qu", "gu"):
		return HasAnySuffix(stem, "iat", "uat", "creat")
	case !hasVowel(stem[:n-2]):
		return true // one syllable: its consonant would have been doubled
	}
	return HasAnySuffix(stem, "at", "ut", "ot", "ad", "id", "od", "ud", "ed", "ar", "ir", "ur", "in", "un",
		"il", "ul", "ib", "ob", "ak", "ik", "ok", "am", "im", "um", "ap", "yp", "let", "writ", "vit", "stor", "plor", "pon")
}

// restored undoes what an ending did to a stem: "delet" becomes "delete" and "stopp" "stop", but "add", "pull" and "pass" stay.
func restored(stem string) string {
	if needsE(stem) {
		return stem + "e"
	}
	n := len(stem)
	doublesL := n > 5 && HasAnySuffix(stem, "ell", "troll") && !HasAnySuffix(stem, "spell", "sell")
	if doublesL || n > 3 && HasAnySuffix(stem, "bb", "dd", "gg", "mm", "nn", "pp", "rr", "tt") {
		return stem[:n-1]
	}
	return stem
}

const vowels = "aeiouy"

func isVowel(c byte) bool       { return strings.IndexByte(vowels, c) >= 0 }
func hasVowel(text string) bool { return strings.ContainsAny(text, vowels) }
