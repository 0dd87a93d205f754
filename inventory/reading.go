package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/secretgate"
	"github.com/mcpvet/mcpvet/secretgate/source"
)

// reading is what one file says. [Load] reads each file alone, then puts the readings together.
type reading struct {
	// Server has the facts that stand whatever the other files say.
	Server
	file source.File
	// formats are what the file was recognised as. A file with none is skipped.
	formats []string
	skipped string // the reason
	// err is the first fault that was met. What was read after it counts for nothing.
	err error

	identities   []identity
	dependencies []Dependency
	lists        []list
	bodies       []promptBody
	advertised   []mention // kinds that the server says it offers, or that a request asked for
	notOffered   []mention // "method not found" replies
	failures     []mention // other error replies
	generated    []mention // kinds of which a manifest says that more appear at run time

	fields       fields
	alternatives []alternative
	examples     []example

	isDocumentation bool
	// isIncidental marks text that was read only because it was there: it names no server or tool.
	isIncidental bool
}

// identity is one source's name for the server.
type identity struct {
	authority                  authority
	name, version, description Text
}

// authority orders the sources of a name or a version, the most trusted first.
type authority int

const (
	byRequester authority = iota
	byServer
	byRegistry
	byBundle
	byPackage
	byCatalog
	byClient
	byHeading
	bySource // often left at a template's name and at 1.0.0
)

// mention is a statement about one kind of capability. The kind is "" where it is not known.
type mention struct {
	kind     Kind
	evidence Citation
}

// The formats that later steps ask about.
const (
	formatErrorReply = "error reply"
	formatText       = "text"
	formatNPM        = "npm package manifest"
	formatPython     = "Python package manifest"
	formatRegistry   = "registry manifest"
)

func (r *reading) recognise(format string) {
	if !r.is(format) {
		r.formats = append(r.formats, format)
	}
}

func (r *reading) is(format string) bool { return slices.Contains(r.formats, format) }

func (r *reading) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reading) refuse(file string, line int, cause, hint string) {
	r.fail(&secretgate.InputError{File: file, Line: line, Cause: cause, Hint: hint})
}

// skip sets aside all that was read.
func (r *reading) skip(reason string) { *r = reading{file: r.file, skipped: reason} }

func (r *reading) note(text string, evidence ...Citation) {
	r.Notes = append(r.Notes, Note{Text: text, Evidence: evidence})
}

func (r *reading) addGap(kind GapKind, what, howToGet string, evidence ...Citation) {
	r.Gaps = append(r.Gaps, Gap{Kind: kind, What: what, HowToGet: howToGet, Evidence: evidence})
}

func (r *reading) listsOf(kind Kind, origin Origin) []list {
	return lists.Where(r.lists, func(l list) bool { return l.kind == kind && l.origin == origin })
}

// readAs describes the file, as in "documentation; documented lists: 9 tools, 1 prompt".
func (r *reading) readAs() string {
	parts := slices.Clone(r.formats)
	if at := slices.Index(parts, formatErrorReply); at >= 0 && len(r.failures) == 0 {
		parts[at] = "“method not found” reply"
		if kind := r.notOffered[0].kind; kind != "" && len(r.notOffered) == 1 {
			parts[at] += ": no " + kind.noun() + "s are offered"
		}
	}
	for _, origin := range origins {
		var counts []string
		for _, kind := range kinds {
			if listed := r.listsOf(kind, origin); listed != nil {
				counts = append(counts, kind.count(len(definitionsIn(listed))))
			}
		}
		if counts != nil {
			parts = append(parts, string(origin)+text.Agree(len(counts), " list: ", " lists: ")+strings.Join(counts, ", "))
		}
	}
	return strings.Join(parts, "; ")
}
