package deployment

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// Grant is what the documentation says that the credential permits.
type Grant struct {
	// Broad quotes a statement of what every credential can do, and narrow one that it can be limited.
	Broad, Narrow inventory.Citation
	// Scopes are those that prose asks for, each with the words on it.
	Scopes []Fact
	// words are those of the broad statement and of the scopes.
	words   []string
	PerTool bool
}

func (g Grant) Known() bool {
	return stated(g.Broad) || stated(g.Narrow) || len(g.Scopes) > 0 || g.PerTool
}

func readGrant(f *Facts) Grant {
	g := Grant{Narrow: f.Quote(cue.NarrowGrant)}
	g.PerTool = slices.ContainsFunc(f.server.Capabilities, func(c inventory.Capability) bool { return len(c.Scopes) > 0 })
	if found := f.with(cue.BroadGrant); len(found) > 0 {
		g.Broad, g.words = found[0].Cite(cue.BroadGrant), words.NameWords(found[0].From(cue.BroadGrant))
	}
	g.Scopes = namedScopes(f.Documentation)
	for _, scope := range g.Scopes {
		g.words = append(g.words, words.NameWords(scope.Value)...)
	}
	return g
}

// namedScopes reads the first sentence that asks for scopes, or the list that it introduces.
func namedScopes(docs Documentation) []Fact {
	for i, s := range docs.statements {
		if !s.Has(cue.NamesScopes) {
			continue
		}
		spans := lists.Map(codeSpans(s.String()), func(span string) Fact { return Fact{span, s.CiteWords(span)} })
		if len(spans) == 0 && strings.HasSuffix(strings.TrimRight(s.String(), "* \n"), ":") {
			spans = listedScopes(docs.statements[i+1:])
		}
		isOnAccess := s.onAccess || s.Has(cue.AnyCredential, cue.OAuth, cue.Requires)
		saysScope := isOnAccess && strings.HasPrefix(strings.ToLower(s.Words(cue.NamesScopes)), "scope")
		if scopes := slices.DeleteFunc(spans, func(span Fact) bool { return !isScope(span.Value, saysScope) }); len(scopes) > 0 {
			return scopes
		}
	}
	return nil
}

// listedScopes reads the name that opens each item of a list.
func listedScopes(items []statement) (scopes []Fact) {
	for _, item := range items {
		if item.start > 0 && !strings.HasPrefix(item.String(), "\n") {
			continue // a further sentence of the last item
		}
		name, quoted := strings.CutPrefix(strings.TrimSpace(strings.TrimLeft(item.String(), "-* ")), "`")
		name, _, _ = strings.Cut(name, "`")
		if isName := quoted || isScope(name, false); name == "" || !isName || item.Has(cue.NamesScopes) {
			break
		}
		scopes = append(scopes, Fact{name, item.CiteWords(name)})
	}
	return scopes
}

// isScope accepts books:read and books.read, and a plain word only where the sentence calls it a scope.
func isScope(span string, saysScope bool) bool {
	if strings.ContainsAny(span, " ={") || strings.HasPrefix(span, ".") {
		return false
	}
	isPath := strings.Contains(span, "/") && !saysScope
	isDotted := strings.Contains(span, ".") && !words.HasAnySuffix(span, ".json", ".yaml", ".md", ".toml")
	isWord := kindOfName(span) == "" && (saysScope || isDotted)
	return !isPath && (isWord || strings.Contains(span, ":"))
}

// Names reports whether one of the words stands in the broad statement or in a scope.
func (g Grant) Names(wanted ...string) bool {
	return slices.ContainsFunc(wanted, func(word string) bool { return slices.Contains(g.words, word) })
}

func (g Grant) IsUnlimited() bool {
	return g.Names("full", "admin", "administrator", "unrestricted", "unscoped", "everything", "anything",
		"root", "cannot", "complete", "superuser", "nothing", "no")
}

func (g Grant) PermitsChanges() bool {
	return g.IsUnlimited() || g.Writes() || g.Names("delete", "manage", "modify", "create", "update", "edit", "send")
}

// Writes reports whether the grant names writing.
func (g Grant) Writes() bool { return g.Names("write", "readwrite") }
