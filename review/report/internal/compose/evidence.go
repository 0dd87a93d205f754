package compose

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/report/internal/doc"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

func (c *composer) evidence() {
	tool := strings.TrimSpace("mcpvet " + bounded(c.Version, ""))
	read := " read " + count(len(c.Inputs), "file")
	switch {
	case c.Code != nil && len(c.Inputs) == 0:
		read = " read the source"
	case c.Code != nil:
		read += " and the source"
	case len(c.Inputs) == 0:
		read = " was given no file"
	}
	c.add(doc.Text(tool + read + ", and did not run or contact the server."))
	c.inputs()
	c.statedFacts()
	c.skipped()
	c.missing()
	c.labelled("Notes on the material", points(c, partNotes, c.Notes, "note", func(n inventory.Note) doc.Line { return c.cited(n.Text, n.Evidence) })...)
	c.scanner()
}

func (c *composer) inputs() {
	rows := lists.Map(take(c, partInputs, c.Inputs), func(in review.Input) []doc.Cell {
		return []doc.Cell{{doc.Code(in.File)}, {doc.Sentence(in.ReadAs)}, {doc.Code(in.SHA256)}}
	})
	c.add(doc.Table{Rows: rows, Columns: []doc.Column{
		{Title: "File", Percent: 18},
		{Title: "Read as", Percent: 29, Lead: ", read as "},
		{Title: "SHA-256", Percent: 53, Lead: "SHA-256 ", OwnLine: true},
	}}, c.omitted(partInputs, len(c.Inputs), "file digest"))
}

// statedFacts names the facts that came from the reviewer and from no file.
func (c *composer) statedFacts() {
	stated := doc.Series(said(
		when(!c.Facts.Name.IsZero(), doc.Text("its name")),
		when(!c.Facts.Version.IsZero(), doc.Text("its version")),
		when(c.Facts.Transport != "", doc.Text("its transport")),
		when(!c.Facts.Auth.IsZero(), doc.Text("its authentication")),
	))
	c.add(sentence(under("Stated by the reviewer", doc.Text(strings.Replace(stated.String(), "its", "the server's", 1)))).Stated())
}

// skipped lists the files that were passed over for one reason together.
func (c *composer) skipped() {
	code, passedOver := lists.Split(c.Skipped, func(s source.Skipped) bool { return s.Reason == source.NotAnalysed })
	c.labelled("Source read and fingerprinted", lists.Map(code, func(s source.Skipped) doc.Line { return sentence(doc.Code(s.Name)) })...)
	byReason := lists.Group(take(c, partSkipped, passedOver), func(s source.Skipped) string { return s.Reason })
	lines := lists.Map(byReason, func(files []source.Skipped) doc.Line {
		skipped := doc.Series(lists.Map(files, func(s source.Skipped) doc.Line { return doc.Code(s.Name) }))
		return sentence(doc.Separated(": ", skipped, doc.Sentence(files[0].Reason)))
	})
	c.labelled("Skipped", append(lines, c.omitted(partSkipped, len(passedOver), "file"))...)
}

func (c *composer) missing() {
	blocking, other := lists.Split(c.Missing, func(m review.Missing) bool { return m.Blocking })
	line := func(m review.Missing) doc.Line {
		return doc.Spaced(c.cited(text.Capitalise(m.What), m.Evidence), sentence(doc.Sentence(m.HowToGet)))
	}
	c.labelled("Missing, blocking", points(c, partMissing, blocking, "item", line)...)
	c.labelled("Missing, not blocking", points(c, partMissing, other, "item", line)...)
}

func (c *composer) scanner() {
	switch s, title := c.Scanner, heading(3, "Scanner results"); {
	case s == nil:
	case c.room(partScanner) == 0:
		c.add(title, doc.Text("A scanner's output is repeated in the attachment. It is not mcpvet's, and has no part in the suggestion."))
	default:
		origin := doc.Join(doc.Text("This is the scanner's own output, repeated from "), doc.Code(s.File), doc.Text(" (SHA-256 "), doc.Code(s.SHA256),
			doc.Text("). Its findings and ratings are not mcpvet's, and have no part in the suggestion."))
		c.add(title, origin, doc.NewVerbatim(s.Text.String()))
	}
}
