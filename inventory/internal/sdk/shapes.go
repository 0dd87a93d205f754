package sdk

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/inventory/internal/program"
)

//go:embed shapes.toml
var shapesFile string

// spellings maps each spelling to what it stands for.
type spellings map[string]string

func (s spellings) of(word string) string { return s[fold(word)] }

func fold(word string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(word), "_", ""), "-", "")
}

// inverted turns a table as it is written, from a meaning to its spellings, into one for looking them up.
func (s spellings) inverted(key func(string) string) spellings {
	all := spellings{}
	for meaning, words := range s {
		for word := range strings.SplitSeq(words, ",") {
			if word = strings.TrimSpace(word); word != "" { // a stray comma must not give every nameless node a meaning
				all[key(word)] = meaning
			}
		}
	}
	return all
}

type vocabulary struct {
	Libraries, Generators, Mounts                                            lexicon.List
	Registrars, Definers, Listers, Parts, Keywords, Types, Formats, Dispatch spellings
}

var shapes = lexicon.Once(func() (*vocabulary, error) {
	v := &vocabulary{}
	err := lexicon.Decode(shapesFile, v)
	for _, table := range []*spellings{&v.Registrars, &v.Listers, &v.Parts, &v.Keywords, &v.Types, &v.Formats, &v.Dispatch} {
		*table = table.inverted(fold)
	}
	v.Definers = v.Definers.inverted(strings.Clone) // their case matters
	return v, err
})

func isLibrary(module string) bool {
	return slices.ContainsFunc(shapes().Libraries, func(name string) bool { return strings.Contains(module, name) })
}

// isOtherLibrary reports whether a value comes from a dependency that has nothing to do with MCP.
func (f *finder) isOtherLibrary(v program.Value) bool {
	root, written := f.Root(v), strings.ToLower(f.Path(v))
	// One of the project's own modules, which was not found, may hold the server.
	isOwn := strings.IndexAny(written, ".~#") == 0 || strings.HasPrefix(written, "@/") || strings.Contains(written, server)
	return root.Is(program.Import) && !isLibrary(written) && !isOwn
}
