// Package diff compares a saved review with the review of a server's present
// files. Start with [Compare]. Order and formatting are no change.
package diff

import (
	"fmt"
	"slices"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// Changes is what differs between two reviews of one server.
type Changes struct {
	Format  int    `json:"format"`
	Version string `json:"mcpvet_version"`
	Server  string `json:"server"`
	// Changed is true when any evidence differs.
	Changed  bool         `json:"changed"`
	Added    []Capability `json:"added"`
	Removed  []Capability `json:"removed"`
	Renamed  []Capability `json:"renamed"`
	Modified []Capability `json:"modified"`
	// Boundary lists what changed outside the capabilities: version, transport, authentication, pin.
	Boundary []Difference `json:"boundary"`
	// Reopened says which saved answers no longer apply.
	Reopened []string `json:"reopened"`
	// NewlyBlocking are the blocking questions that the saved review did not have open.
	NewlyBlocking []review.Question `json:"newly_blocking"`
	Before        review.Suggestion `json:"suggestion_before"`
	After         review.Suggestion `json:"suggestion_after"`
	// Lapsed is the day on which the saved decision lapsed, if it has. That is no change.
	Lapsed review.Date `json:"lapsed,omitempty"`
	// Sections and SourceFiles say where the documentation and the source changed.
	Sections    []Place `json:"sections,omitempty"`
	SourceFiles []Place `json:"source_files,omitempty"`
	// Conduct is what the source does that it did not.
	Conduct []Conduct `json:"conduct,omitempty"`
	// NewlySeen are the capabilities that only this release finds in the same files. They are no change.
	NewlySeen []Capability `json:"newly_seen,omitempty"`
	// Compared names the files that were, and NotCompared says what could not be.
	Compared    []string `json:"compared"`
	NotCompared []string `json:"not_compared,omitempty"`
	// Reformatted names the files whose bytes differ although nothing that is read from them does.
	Reformatted []string         `json:"reformatted,omitempty"`
	Skipped     []source.Skipped `json:"skipped,omitempty"`
}

// Capability is one that was added, removed, renamed or modified.
type Capability struct {
	inventory.ID
	FormerName string          `json:"former_name,omitempty"`
	Effects    []review.Effect `json:"effects"`
	Match      review.Match    `json:"matches_task"`
	// InSubset is true when the saved decision, or else the saved suggestion, included it.
	InSubset    bool                 `json:"in_subset"`
	Evidence    []inventory.Citation `json:"evidence,omitempty"`
	Differences []Difference         `json:"differences,omitempty"`
}

// Difference is one changed field. Before or After is empty where the field was
// added or removed, and both are where the record keeps only a digest of it.
type Difference struct {
	Field  string `json:"field"`
	Before string `json:"before"`
	After  string `json:"after"`
}

// Compare lists the changes from saved to current. For Reopened to be right,
// current must have been made with saved's task, facts and answers.
func Compare(saved, current *review.Review) Changes {
	c := Changes{
		Format: review.Format, Version: review.Version, Server: current.Server.Name,
		Added: []Capability{}, Removed: []Capability{}, Renamed: []Capability{}, Modified: []Capability{},
		Boundary: []Difference{}, Before: saved.Suggestion, After: current.Suggestion,
		NewlyBlocking: []review.Question{},
		Reopened:      append([]string{}, lists.Without(current.Reopened, saved.Reopened)...),
	}
	for _, q := range current.Questions {
		if q.Holds() && !slices.ContainsFunc(saved.Questions, func(old review.Question) bool { return old.ID == q.ID && old.Holds() }) {
			c.NewlyBlocking = append(c.NewlyBlocking, q)
		}
	}
	same, unchecked := current.SameFiles(saved)
	if same {
		// Whatever differs is this release's reading, not the server.
		_, unseen := pairOff(current.Capabilities, saved.Capabilities, idOf)
		c.NewlySeen = lists.Map(unseen, entryOf)
	} else {
		c.Boundary = boundaryDifferences(saved, current)
		c.compareCapabilities(saved, current)
		c.comparePlaces(saved, current)
		c.Conduct = newConduct(saved, current)
		c.Reopened = append(c.Reopened, repliesWithoutQuestion(saved, current)...)
		c.Changed = len(c.Added)+len(c.Removed)+len(c.Renamed)+len(c.Modified)+len(c.Boundary)+len(c.NewlyBlocking) > 0
	}
	isReopened := saved.Decision != nil && current.Answers.Decision != nil && current.Decision == nil
	c.Changed = c.Changed || isReopened
	if d := saved.Decision; d != nil && d.LapsedBy(current.Answers.Today) {
		c.Lapsed = d.Lapses
	}
	c.sayWhatWasCompared(saved, current, unchecked)
	return c
}

func repliesWithoutQuestion(saved, current *review.Review) []string {
	var sentences []string
	for _, q := range saved.Questions {
		if q.Reply != nil && !slices.ContainsFunc(current.Questions, func(now review.Question) bool { return now.ID == q.ID }) {
			sentences = append(sentences, fmt.Sprintf("The reply to the saved review's Q%d no longer applies: that question is not asked now.", q.Number))
		}
	}
	return sentences
}

func entryOf(row review.Capability) Capability {
	return Capability{ID: row.ID(), Effects: row.Effects, Match: row.Match, Evidence: lists.First(row.Evidence, 1)}
}

func (c *Changes) compareCapabilities(saved, current *review.Review) {
	subset := lists.Set(saved.Suggestion.Subset)
	if saved.Decision != nil {
		subset = lists.Set(saved.Decision.Subset)
	}
	entry := func(row, former review.Capability) Capability {
		e := entryOf(row)
		e.InSubset, e.Differences = former.Kind == inventory.Tool && subset[former.Name], differences(&former, &row)
		return e
	}

	// Rows are paired by their whole definition, what is left of them by name, and the rest by likeness.
	definition := func(row review.Capability) [3]string { return [3]string{string(row.Kind), row.Name, row.Digest} }
	_, before := pairOff(saved.Capabilities, current.Capabilities, definition)
	_, after := pairOff(current.Capabilities, saved.Capabilities, definition)
	formers, gone := pairOff(before, after, idOf)
	for _, row := range pairRenamed(gone, after, formers) {
		c.Removed = append(c.Removed, entry(row, row))
	}
	for i, row := range after {
		switch former := formers[i]; {
		case former == nil:
			c.Added = append(c.Added, entryOf(row))
		case former.Name != row.Name:
			e := entry(row, *former)
			e.FormerName = former.Name
			c.Renamed = append(c.Renamed, e)
		default:
			e := entry(row, *former)
			if len(e.Differences) == 0 {
				e.Differences = []Difference{{Field: "other parts of the definition (bounds, output schema, prompt text or metadata)"}}
			}
			c.Modified = append(c.Modified, e)
		}
	}
}

// Touched lists the present capabilities that were added, renamed or modified.
func (c Changes) Touched() []inventory.ID {
	return lists.Map(slices.Concat(c.Added, c.Renamed, c.Modified), func(entry Capability) inventory.ID { return entry.ID })
}
