package deployment

import (
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/inventory"
)

// sourceOf falls back on a repository that the README links or clones under the server's own name.
func sourceOf(f *Facts) Fact {
	if named := f.server.Provenance.Repositories; len(named) > 0 {
		address := plainRepository(named[0].Value)
		return Fact{address, citeWithin(named[0], address)}
	}
	names := []string{strings.ToLower(f.server.Name.Value), path.Base(f.Chosen().Artefact.Name)}
	ownWords := distinctiveWords(f.server)
	for _, passage := range f.server.Passages {
		for _, at := range linkedRepository().FindAllStringSubmatchIndex(passage.Value, -1) {
			address := passage.Value[at[2]:at[3]]
			owner, name := strings.ToLower(path.Base(path.Dir(address))), path.Base(address)
			isPlaceholder := strings.HasPrefix(owner, "your") || owner == "username"
			isCloned := strings.HasSuffix(passage.Value[:at[0]], "git clone https") && len(ownWords) > 0 && strings.Contains(name, "mcp")
			isOwn := slices.Contains(names, strings.ToLower(name)) || isCloned && strings.Contains(name, ownWords[0])
			if isOwn && !isPlaceholder && passage.Kind != inventory.Comment {
				return Fact{address, passage.Excerpt(at[2], at[3])}
			}
		}
	}
	return Fact{}
}

var linkedRepository = lexicon.Pattern(`://(github\.com/[\w-]+/[\w-]+)`)

// citeWithin quotes only the words of a value that a sentence uses, where the value has them.
func citeWithin(text inventory.Text, words string) inventory.Citation {
	if at := strings.Index(text.Value, words); at >= 0 {
		return text.Excerpt(at, at+len(words))
	}
	return text.Cite()
}

// plainRepository reduces the spellings of a repository's address to host/owner/name.
func plainRepository(address string) string {
	if _, rest, found := strings.Cut(address, "://"); found {
		address = rest
	}
	address, _, _ = strings.Cut(address, "/tree/")
	address = strings.Replace(strings.TrimPrefix(address, "git@"), "github:", "github.com/", 1)
	return strings.TrimSuffix(strings.TrimSuffix(strings.Replace(address, ":", "/", 1), "/"), ".git")
}

// OwnerOf is the host and the account of a repository, or empty if the address has none.
func OwnerOf(repository string) string {
	parts := strings.SplitN(strings.ToLower(plainRepository(repository)), "/", 3)
	if len(parts) < 3 {
		return ""
	}
	return strings.TrimPrefix(parts[0], "www.") + "/" + parts[1]
}
