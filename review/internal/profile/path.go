package profile

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/words"
)

// takesPath reports whether the argument takes a file or folder on a host, or in a repository or bucket.
func (a *argument) takesPath(around *surroundings) bool {
	subject, described := a.subject(), a.describedAs(pathWord)
	switch {
	case strings.HasSuffix(a.Format.Value, "path"), a.name.offers("path"), a.isFileURI():
		return true
	case a.head.Lemma == "path":
		return !a.isOtherPath() && !a.isRoute(around)
	case a.isNamedAsFile():
		return subject.mentions("path") || !a.isContentOrID() && !a.isLabel(around)
	case around.hasBucket && around.ObjectName.Has(referent(a.name).Lemma) && a.head.Lemma != "id", a.name.at(0).Lemma == "blob" && a.head.Lemma == "name":
		return true
	case a.head.is(byValue | urlWord | filterWord):
		return false
	case len(a.about) == 0:
		return a.isBarePlace(around)
	case described == nil:
		return a.mayBePath(around)
	case described.Lemma == "path":
		return !a.isOtherPath()
	}
	areResults := described.Lemma == "file" && described.Form != words.Base && !a.head.is(location)
	return !subject.has(byValue) && !areResults && !a.isLabel(around)
}

func (a *argument) isNamedAsFile() bool {
	return a.head.is(pathWord) || a.head.Lemma == "name" && a.name.withoutLast().last().is(pathWord)
}

// isContentOrID spots a file that is given by value or by reference.
func (a *argument) isContentOrID() bool {
	subject := a.subject()
	return subject.last().is(byValue) || a.describedAs(pathWord) == nil && subject.has(byValue|urlWord)
}

// isLabel spots the name of a file or folder that locates nothing: a filter, a mail folder,
// an attachment's name, or a name in a store whose places go by ID.
func (a *argument) isLabel(around *surroundings) bool {
	isName := a.name.last().Lemma == "name" || strings.Contains(a.head.Lemma, "name")
	isOfMail := a.name.mentions("folder") && (around.tool.hasWord(around.Mail) || a.about.hasWord(around.Mail))
	isAttached := strings.Contains(strings.ToLower(a.Path), "attachment") || around.tool.at(0).Lemma == "attach"
	isMereName := isName && (isAttached || around.placesByID)
	return a.isFilter() || isOfMail || isMereName
}

// isRoute spots an undescribed path that belongs to a request.
func (a *argument) isRoute(around *surroundings) bool {
	isOfRequest := around.hasMethod && len(a.name) == 1 || around.described&probing != 0
	return isOfRequest && len(a.about) == 0 && !around.tool.hasWord(around.OnDisk) && !a.name.has(outputWord)
}

// isBarePlace reads an argument that has only a name: save_to, or source on a tool that works on files.
func (a *argument) isBarePlace(around *surroundings) bool {
	isOfFiles := a.head.is(location) && len(a.name) == 1 && around.described&pathWord != 0
	isOutput := a.head.is(outputWord) && a.name.last().is(goal)
	opensWithPath := a.name.at(0).Lemma == "path" && !a.head.is(suffix|otherPath)
	return isOfFiles || isOutput || a.head.Lemma == "root" || opensWithPath
}

// mayBePath reads a description that speaks of a path only after its subject, or shows one.
func (a *argument) mayBePath(around *surroundings) bool {
	switch {
	case a.holdsText(around):
		return false
	case around.LocalRoot.Within(a.text.Value[a.about[0].Start:a.about.last().End]):
		return true
	case a.head.is(location | outputWord):
		return a.about.hasOwnWord(pathWord) && !a.about.has(byValue|otherPath) || a.accepts("path")
	}
	return a.accepts("path")
}

// isOtherPath spots a JSON path, a route and the like.
func (a *argument) isOtherPath() bool {
	isOnDisk := func(t term) bool { return t.is(pathWord) && t.Lemma != "path" || t.Lower == "absolute" }
	subject := a.subject()
	switch {
	case slices.ContainsFunc(a.name, isOnDisk) || slices.ContainsFunc(a.about, isOnDisk):
		return false
	case len(a.about) == 0:
		return a.name.has(otherPath)
	case subject.mentions("or"):
		return false
	}
	const nearby = 5
	return a.about.first(len(subject) + nearby).has(otherPath)
}

// boundsPath reports whether a pattern admits only a plain name, with no way into another folder.
func boundsPath(pattern string) bool {
	if !strings.HasPrefix(pattern, "^") || !strings.HasSuffix(pattern, "$") {
		return false
	}
	pattern = strings.ReplaceAll(pattern, `\.`, "")
	return !words.HasAny(pattern, ".", "/", "[^", `\S`)
}
