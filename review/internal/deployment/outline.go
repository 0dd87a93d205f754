package deployment

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
)

// section is what its headings say about a passage.
type section struct {
	sites Site
	// opening is true before the document's first section, where notices and summaries stand.
	opening bool
	// isFurther is true on a page about one topic, whose cautions need not be about the project.
	isFurther bool
	// aside is true in a part that is not about using this server, such as Development or Roadmap.
	aside bool
	// onAccess is true anywhere under a heading such as Prerequisites or Security.
	onAccess bool
	// forTeam is true under a heading on a shared deployment.
	forTeam bool
	// onAuthentication and onLicence are true directly under those headings.
	onAuthentication, onLicence bool
}

// outline follows the passages of one document in order.
type outline struct {
	file, title string
	// folded is the summary of the <details> element that is open, which headings inside it do not end.
	folded string
	cues   map[string][]lexicon.Cue
	// isFurther marks a page whose title names a topic, and not the product.
	isFurther bool
}

func (o *outline) sectionOf(p inventory.Passage) section {
	if strings.Contains(p.Value, "</details>") {
		o.folded = ""
	}
	if at := strings.LastIndex(p.Value, "<summary"); at >= 0 && !strings.Contains(p.Value[at:], "</details>") {
		o.folded, _, _ = strings.Cut(p.Value[at:], "</summary>")
	}
	headings := p.Headings
	if p.Kind == inventory.Heading {
		headings = append(slices.Clip(headings), strings.Trim(p.Value, "# "))
		if o.title == "" && !o.isFurther {
			o.title = headings[len(headings)-1]
		}
	}
	s := section{sites: Anywhere, opening: !o.isFurther, isFurther: o.isFurther}
	for _, heading := range headings {
		cues := o.cuesOf(heading)
		s.onAuthentication, s.onLicence = slices.Contains(cues, cue.Authenticates), slices.Contains(cues, cue.Licensed)
		s.onAccess = s.onAccess || slices.Contains(cues, cue.AuthHeading)
		if heading != o.title { // a title names the product, in any words
			s.sites, s.aside = s.sites.narrowedBy(cues), s.aside || slices.Contains(cues, cue.Aside)
			s.forTeam = s.forTeam || slices.Contains(cues, cue.ForTeam)
			s.opening = s.opening && slices.Contains(cues, cue.Overview)
		}
	}
	s.sites = s.sites.narrowedBy(o.cuesOf(o.folded))
	return s
}

func (o *outline) cuesOf(heading string) []lexicon.Cue {
	const longestHeading = 200 // it is looked up for every passage under it
	heading = heading[:min(len(heading), longestHeading)]
	cues, seen := o.cues[heading]
	if !seen {
		cues = cue.In(heading)
		o.cues[heading] = cues
	}
	return cues
}
