package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory/internal/sdk"
	"github.com/mcpvet/mcpvet/inventory/internal/tree"
)

func (a *assembly) findGaps() {
	a.findToolGap()
	for _, kind := range kinds[1:] {
		a.findListGap(kind)
	}
	bare := lists.Where(a.Capabilities, func(c Capability) bool { return c.Kind == Prompt && c.Body.IsZero() })
	if names := lists.Map(bare, func(c Capability) Text { return c.Name }); len(names) > 0 {
		a.addGap(NoPromptBody, "the text of the "+text.Agree(len(names), "prompt ", "prompts ")+nameSome(names),
			"Ask the owner for each `prompts/get` result.", names[0].Cite())
	}
	isLaunched := slices.ContainsFunc(a.Deployments, func(d Deployment) bool { return len(d.Command) > 0 || !d.URL.IsZero() })
	if len(a.Provenance.Packages)+len(a.Provenance.RegistryNames) == 0 && !isLaunched {
		a.addGap(NoManifest, "a manifest or launch configuration",
			"Ask the owner for its server.json or manifest.json, or for the client configuration that will be used.")
	}
	if !a.isDocumentation {
		a.addGap(NoREADME, "the server's README", "Ask the owner for the documentation of this version.")
	}
}

// cite gives the first mentions of the kind. An error reply that names no method most likely answered tools/list.
func (k Kind) cite(mentions []mention) (citations []Citation) {
	for _, m := range mentions {
		if len(citations) < mostNamed && cmp.Or(m.kind, Tool) == k {
			citations = append(citations, m.evidence)
		}
	}
	return citations
}

func (a *assembly) findListGap(kind Kind) {
	captured, failures := a.listsOf(kind, Captured), kind.cite(a.failures)
	signs := slices.Concat(kind.cite(a.advertised), failures, kind.cite(a.generated))
	switch unfinished := unfinishedPages(captured); {
	case unfinished != nil:
		a.addGap(UnlistedKind, "the other pages of the "+kind.noun()+" list", askForPages(kind), writtenAs(unfinished).Cite())
	case captured != nil || kind.cite(a.notOffered) != nil:
	case len(failures) > 0:
		a.addGap(UnlistedKind, "the list of "+kind.noun()+"s, whose request ended in an error", askForList(kind), signs...)
	case len(signs) > 0:
		a.addGap(UnlistedKind, "the list of "+kind.noun()+"s, which the server offers", askForList(kind), signs...)
	}
}

func (a *assembly) findToolGap() {
	captured, failures, generated := a.listsOf(Tool, Captured), Tool.cite(a.failures), Tool.cite(a.generated)
	signs := slices.Concat(failures, generated, Tool.cite(a.advertised), citeDoubts(lists.First(a.doubts, mostNamed)))
	filled := lists.Where(a.lists, func(l list) bool { return l.kind == Tool && len(l.definitions) > 0 })
	files := text.Distinct(lists.Map(filled, func(l list) string { return l.file }))
	hasTools, ask := slices.ContainsFunc(a.Capabilities, func(c Capability) bool { return c.Kind == Tool }), askForList(Tool)
	switch unfinished := unfinishedPages(captured); {
	case unfinished != nil:
		a.addGap(CutShort, "the other pages of the tool list", askForPages(Tool), writtenAs(unfinished).Cite())
	case len(a.Capabilities) == 0 && captured != nil:
		a.addGap(NoInventory, "any capability: the captured tool list is empty",
			"Ask the owner for the tools/list result with the credential and settings that will be used.")
	case len(a.Capabilities) == 0:
		a.addGap(NoInventory, "the tool inventory", ask, signs...)
	case captured != nil || Tool.cite(a.notOffered) != nil && !hasTools:
	case !hasTools && len(signs) > 0:
		a.addGap(CutShort, "the tool list, though the server offers tools", ask, signs...)
	case !hasTools:
		a.addGap(UnlistedKind, "the tool list: only resources or prompts were supplied", ask)
	case len(a.doubts) > 0:
		causes := text.Distinct(lists.Map(a.doubts, func(d sdk.Doubt) string { return d.Why }))
		a.addGap(Unresolved, "a captured tool list: the one from the source may be incomplete, as "+strings.Join(causes, ", and "), ask, signs...)
	case generated != nil && len(files) == 1 && files[0] == generated[0].File:
		a.addGap(CutShort, "the tools that the manifest says are generated at run time", ask, generated...)
	case generated != nil:
		a.addGap(Unresolved, "a captured tool list: the manifest says that tools are generated at run time, so there may be more", ask, generated...)
	default:
		a.addGap(NotCaptured, "a captured tool list: the tools are known only from "+listNames(files), ask, failures...)
	}
}

func askForList(kind Kind) string { return "Ask the owner for the " + kind.method() + " result." }

func askForPages(kind Kind) string {
	return "Ask the owner to repeat " + kind.method() + " with each nextCursor until a reply has none."
}

// unfinishedPages finds a cursor whose page is missing. Where the requests were not
// saved, a chain counts as finished if some page ends it.
func unfinishedPages(pages []list) *tree.Node {
	given, followed := map[string]bool{}, map[string]bool{}
	hasLoosePage, hasLastPage := false, false
	for _, p := range pages {
		if p.next != nil {
			given[p.next.Value] = true
		}
		if cursor := p.request.At("params", "cursor"); cursor != nil {
			followed[cursor.Value] = true
		}
		hasLoosePage, hasLastPage = hasLoosePage || p.request == nil, hasLastPage || p.next == nil
	}
	for _, p := range pages {
		if isContinued := hasLastPage && (hasLoosePage || followed[p.next.Str()]); p.next != nil && !isContinued {
			return p.next
		}
		if cursor := p.request.At("params", "cursor"); cursor.Str() != "" && !given[cursor.Value] {
			return cursor
		}
	}
	return nil
}
