package review

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/inventory"
)

// SameFiles reports whether the review rests on the very bytes and stated facts
// that saved did, however differently they were read then. unchecked names the
// inputs that an earlier release passed over, and so kept no SHA-256 of.
func (r *Review) SameFiles(saved *Review) (same bool, unchecked []string) {
	if r.Facts != saved.Facts {
		return false, nil
	}
	if saved.Fingerprints != nil && saved.Fingerprints.sourceDigest() != r.Fingerprints.sourceDigest() {
		return false, nil
	}
	// A task file in the folder is no evidence, whichever of the two took it for some.
	task := taskFileSums(saved.Task.String())
	now := lists.Set(r.fileSums(), r.stamps.unused, task)
	if slices.ContainsFunc(saved.Inputs, func(input Input) bool { return !now[input.SHA256] }) {
		return false, nil
	}
	then := lists.Set(saved.fileSums(), task)
	for _, input := range r.Inputs {
		switch {
		case then[input.SHA256]:
		case saved.byEarlierRelease() && saved.passedOver(input):
			unchecked = append(unchecked, input.File)
		default:
			return false, nil
		}
	}
	return true, unchecked
}

func (r *Review) byEarlierRelease() bool { return r.Fingerprints == nil || r.Version != Version }

func (r *Review) fileSums() []string {
	return append(lists.Map(r.Inputs, func(in Input) string { return in.SHA256 }),
		lists.Map(r.Fingerprints.source(), func(file SourceFile) string { return file.SHA256 })...)
}

func taskFileSums(task string) []string {
	return lists.Map([]string{task, task + "\n", strings.ReplaceAll(task+"\n", "\n", "\r\n")}, func(content string) string {
		return fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
	})
}

// alwaysRead matches the names that no release passes over for their name alone.
var alwaysRead = lexicon.Pattern(`(?i)^(readme.*|package\.json|pyproject\.toml)$|` +
	`(^|[^a-z])(tools?|toolslist|resources|prompts|capabilities)([^a-z].*)?\.(md|txt|json.?|ya?ml|toml|[ct]sv)$|` +
	`(^|[^a-z])(manifest|server|smithery|mcp|claude|initialize|discover|transcript|capture|inventory)([^a-z].*)?\.(json.?|ya?ml|toml)$`)

var andMore = lexicon.Pattern(` and \d+ more$`)

// passedOver reports whether the review lists a file as skipped: by name, by its
// folder or archive, or possibly among the "and 7 more" of a sorted list.
func (r *Review) passedOver(input Input) bool {
	file := input.File
	couldBeSkipped := input.ReadAs == inventory.FurtherPage || !alwaysRead().MatchString(path.Base(file))
	for _, skipped := range r.Skipped {
		list := andMore().ReplaceAllString(skipped.Name, "")
		cut := list != skipped.Name
		names := strings.Split(list, ", ")
		listed := slices.ContainsFunc(names, func(name string) bool {
			return name == file || strings.HasPrefix(file, strings.TrimSuffix(name, "/")+"/")
		})
		amongMore := cut && file > names[len(names)-1] && couldBeSkipped
		if (listed || amongMore) && skipped.Reason != "empty" {
			return true
		}
	}
	return false
}
