package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
)

// identify settles the server's name, version and description.
func (a *assembly) identify() {
	slices.SortStableFunc(a.identities, func(x, y identity) int { return cmp.Compare(x.authority, y.authority) })
	a.Name, a.Version = statedByReviewer(a.Facts.Name), statedByReviewer(a.Facts.Version)
	var published, reported []Text
	for _, id := range a.identities {
		a.Name, a.Description = firstStated(a.Name, id.name), firstStated(a.Description, id.description)
		if id.description.Value != a.Description.Value {
			a.addPassages(Paragraph, id.description)
		}
		switch {
		case placeholderVersion().MatchString(id.version.Value):
		case id.authority == bySource && len(published)+len(reported) > 0: // the source's version counts only where there is no other
		case id.authority == byRequester:
			a.Version = firstStated(a.Version, id.version)
		case id.authority == byServer:
			reported = append(reported, id.version)
		case id.authority == byPackage && len(a.Sources) > 0: // a registry's entry can lag behind the source
			a.Version = firstStated(a.Version, id.version)
			published = append(published, id.version)
		default:
			published = append(published, id.version)
		}
	}
	// A pin names a published version, so that wins a tie with what the server calls itself.
	versions := slices.Concat(published, reported)
	if a.Version.IsZero() && len(versions) > 0 {
		commonest := slices.MaxFunc(lists.Group(versions, plainVersion), func(x, y []Text) int { return len(x) - len(y) })
		a.Version = commonest[0]
	}
	if distinct := distinctBy(append([]Text{a.Version}, versions...), plainVersion); len(distinct) > 1 {
		a.note("The sources give different versions, "+nameSome(distinct)+", so they may not describe one release.", citeSome(distinct[:2])...)
	}
}

// placeholderVersion matches a missing version, a variable such as ${VERSION}, and 0.0.0 or 0.0.0-development.
var placeholderVersion = lexicon.Pattern(`[${<%]|^$|^0\.0\.0(-\D*)?$`)

func plainVersion(version Text) string { return strings.TrimPrefix(version.Value, "v") }
