package source

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/secretgate"
)

// reason is why a file or folder stays unread, as the report says it.
type reason string

// NotAnalysed is the reason under which the [Code] that has text is listed.
const NotAnalysed = "source code and dependency files; read as a whole, and fingerprinted"

const (
	selected      reason = ""
	fingerprinted reason = "lock files, and code that is built, too large or in another language; only fingerprinted"
	notTheServer  reason = "tests, examples or build output; not read"
	unopenedCode  reason = "source code that could not be opened; not read"
	tooMuchCode   reason = "source code past the limits on size, depth or count; not read"
	dependencies  reason = "dependencies; not read"
	environment   reason = "environment files, which may hold secrets; not read"
	unreadPage    reason = "documentation; not read unless named, so it may describe what this review did not find"
	housekeeping  reason = "other project files; not read unless named"
	otherType     reason = "not a type of file that holds review material; not read unless named"
	pdf           reason = "PDF, which mcpvet does not read; supply its text if it describes this server"
	strayLink     reason = "a link that is broken or leads out of the folder; not followed"
	notAFile      reason = "not a regular file; not opened"
	tooDeep       reason = "nested too deeply; not read unless named"
)

// summaryOrder must hold every reason, since the summary lists no other.
var summaryOrder = []reason{
	NotAnalysed, fingerprinted, notTheServer, unopenedCode, tooMuchCode, dependencies, environment,
	unreadPage, housekeeping, otherType, pdf, strayLink, notAFile, tooDeep,
}

// namesShown is how many names one line of the summary spells out.
const namesShown = 5

// passedOver holds the names of what was not selected, by reason.
type passedOver map[reason][]string

func (p passedOver) add(name string, why reason) { p[why] = append(p[why], name) }

// setAside lists a file that merely lies in a folder and cannot be decoded. Any other fault stays an error,
// and so does that of a tool list, since a review without it would mislead.
func (c *collector) setAside(in *input, err error) error {
	problem, ok := errors.AsType[*secretgate.InputError](err)
	if !ok || in.Named || hasWord(strings.ToLower(path.Base(in.name)), " tools toolslist ") {
		return err
	}
	c.unreadable = append(c.unreadable, problem)
	return nil
}

// summary gives one line for each reason, so that a whole checkout takes only a few.
func (p passedOver) summary() []Skipped {
	var lines []Skipped
	for _, why := range summaryOrder {
		names := slices.Compact(slices.Sorted(slices.Values(p[why])))
		if len(names) == 0 {
			continue
		}
		list := strings.Join(names, ", ")
		if len(names) > namesShown+1 {
			list = fmt.Sprintf("%s and %d more", strings.Join(names[:namesShown], ", "), len(names)-namesShown)
		}
		lines = append(lines, Skipped{Name: list, Reason: string(why)})
	}
	return lines
}
