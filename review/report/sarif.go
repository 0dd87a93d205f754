package report

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// object is a SARIF object. They nest too deeply for a type each, and are only ever written.
type object = map[string]any

// point is something that needs a person.
type point struct {
	rule, message string
	evidence      []inventory.Citation
	blocking      bool
}

// sarifText keeps words from becoming a link or a placeholder.
var sarifText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}", "://", `\[:\]//`)

// RenderSARIF returns the points of a review that need a person, as SARIF 2.1.0 results of
// kind review, which have no level. locate, unless nil, gives the path of a cited file.
func RenderSARIF(r *review.Review, locate func(name string) string) ([]byte, error) {
	location := func(c inventory.Citation) object {
		if locate != nil {
			c.File = locate(c.File)
		}
		uri := url.URL{Path: c.File}
		return object{"physicalLocation": object{"artifactLocation": object{"uri": uri.String()}, "region": object{"startLine": c.Line}}}
	}
	points := pointsOf(r)
	results := lists.Map(points, func(p point) object {
		// Code scanning shows no result without a place, so the first file stands for the server.
		places := lists.Where(p.evidence, func(c inventory.Citation) bool { return c.Line > 0 })
		if len(places) == 0 && len(r.Inputs) > 0 {
			places = []inventory.Citation{{File: r.Inputs[0].File, Line: 1}}
		}
		return object{
			"ruleId": p.rule, "kind": "review", "message": object{"text": sarifText.Replace(inventory.Visible(p.message))},
			"locations": lists.Map(lists.First(places, 1), location), "properties": object{"blocking": p.blocking},
			"partialFingerprints": object{"point/v1": fmt.Sprintf("%.16x", sha256.Sum256([]byte(r.Server.Name+p.rule+p.message)))},
		}
	})
	ids := text.Distinct(lists.Map(points, func(p point) string { return p.rule }))
	driver := object{"name": "mcpvet", "version": r.Version, "rules": lists.Map(ids, func(id string) object { return object{"id": id} })}
	return text.JSON(object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{{"tool": object{"driver": driver}, "results": results}}})
}

func pointsOf(r *review.Review) (points []point) {
	if s := r.Suggestion; r.Decision == nil {
		message := "Nobody has decided. The suggestion is " + string(s.Decision) + ". " + strings.Join(s.Reasons, " ")
		points = append(points, point{rule: "suggestion", message: message, blocking: s.Decision == review.Hold})
	} else if r.Lapsed() || !r.Decision.Allows() {
		points = append(points, point{rule: "decision", message: "The reviewer's decision: " + statusOf(r) + ".", blocking: true})
	}
	for _, n := range r.Highlights {
		points = append(points, point{rule: "highlight", message: n.Text, evidence: n.Evidence})
	}
	for _, s := range r.SecretsInSource {
		message := "The source appears to hold " + s.Kind + ". Ask the publisher to rotate it if it is real."
		points = append(points, point{rule: "secret-in-source", message: message, evidence: []inventory.Citation{{File: s.File, Line: s.Line}}})
	}
	for _, f := range r.OpenFindings() {
		points = append(points, point{"finding", f.Label() + ": " + f.Subject.String(), f.Evidence, f.Holds()})
	}
	if r.Policy != nil {
		// The rest have a question. These are broken only by what the reviewer allowed.
		for _, rule := range lists.Where(r.Policy.Rulings, func(x review.Ruling) bool { return x.State == review.NotMet && x.Question == 0 }) {
			points = append(points, point{rule: "house-rule", message: "Not met: " + rule.Text + " " + text.Capitalise(rule.Reason), evidence: []inventory.Citation{rule.Source}})
		}
	}
	for _, q := range r.Questions {
		if isUnanswered := q.Reply == nil && !q.NeedsNoAnswer(); isUnanswered || q.Holds() || q.Unread() {
			points = append(points, pointOf(r, &q))
		}
	}
	return points
}

// pointOf gives a question with the note or the rows that it stands beside in a report.
func pointOf(r *review.Review, q *review.Question) point {
	p := point{q.ID, q.Text, q.Evidence, q.Holds()}
	if i := slices.IndexFunc(r.Observations, func(o review.Observation) bool { return o.Question == q.Number }); i >= 0 {
		p.message = r.Observations[i].Label + ": " + r.Observations[i].Text + " " + q.Text
	} else if len(q.About) > 0 {
		p.message = "About " + inventory.Literals(lists.Map(q.About, func(id inventory.ID) string { return id.Name }), 5) + ": " + q.Text
	}
	if i := slices.IndexFunc(r.Capabilities, func(c review.Capability) bool { return slices.Contains(c.QuestionNumbers, q.Number) }); i >= 0 {
		p.evidence = slices.Concat(p.evidence, r.Capabilities[i].Evidence)
	}
	return p
}
