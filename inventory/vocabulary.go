package inventory

import (
	_ "embed"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mcpvet/mcpvet/internal/lexicon"
)

//go:embed vocabulary.toml
var vocabularyFile string

// vocabulary is the spellings that vocabulary.toml explains.
var vocabulary = lexicon.Load[struct {
	Undecided, MaterialName, MaterialWord, NotServing, Helper, Launcher, SchemaType, Keyword, SDK lexicon.Set

	Transport map[Transport]lexicon.Set
	Column    map[column]lexicon.Set
	Field     map[field]lexicon.Set
	Licence   map[string]string
}](vocabularyFile)

// classOf finds the class that has a spelling, or "".
func classOf[Class ~string](classes map[Class]lexicon.Set, spelling string) Class {
	for class, spellings := range classes {
		if spellings.Has(spelling) {
			return class
		}
	}
	return ""
}

// ParseTransport reads a transport in its usual spellings, such as "streamable-http" or "HTTP+SSE".
func ParseTransport(written string) (Transport, bool) {
	transport := transportNamed(written)
	return transport, transport != ""
}

func transportNamed(written string) Transport {
	return classOf(vocabulary().Transport, strings.TrimSuffix(foldName(norm.NFKC.String(written)), "transport"))
}

// foldName drops case and ASCII punctuation, so that get-note, get_note and getNote are one name.
func foldName(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case 'A' <= r && r <= 'Z':
			return r + 'a' - 'A'
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9', r > 0x7f:
			return r
		}
		return -1
	}, name)
}
