package checks

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/profile"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// controlArguments keeps each needed tool from doing what the task forbids.
func controlArguments(in *Input, f *Finding) {
	const mostValues = 8
	for _, r := range in.needed.where(func(r *Row) bool { return r.Forbidden }) {
		if limit := r.Limit; limit.Argument != "" {
			f.say(fmt.Sprintf("Limit %s of %s to %s, in the server or a gateway: the task forbids %s, and a tool allowlist cannot tell them apart.",
				inventory.Literal(limit.Argument), r.literal(), inventory.Literals(limit.Allowed, mostValues), inventory.Literals(limit.Refused, mostValues)), limit.Evidence)
			continue
		}
		means := "its credential"
		if mode := in.readOnlyMode(); mode != "" && in.ForbidsChanges && r.takes(profile.Statement) {
			continue // the controls on the mode and on statements say it
		} else if mode != "" {
			means = mode + " if it covers that, its credential"
		}
		f.say("Keep " + r.literal() + " from doing what the task forbids, through " + means + " or a gateway that checks each call; a tool allowlist cannot.")
	}
	for _, gap := range in.unfenced() {
		fences := in.Settings.OfRole(setting.Scope).Where(func(s *deployment.Setting) bool { return mentions(gap.thing, placesOf(s)) })
		if fence := fences.Best(); fence != nil {
			f.say(fmt.Sprintf("The task forbids reading %s. Keep every tool from that with %s; a tool allowlist cannot.", inventory.Literal(gap.thing), fence.Literal()), fence.Cite())
			continue
		}
		f.say(fmt.Sprintf("The task forbids reading %s, which %s may reach: keep that from the credential, or check each call at a gateway. A tool allowlist cannot.",
			inventory.Literal(gap.thing), gap.rows), gap.quote)
	}
}

// stepBan tries what the task forbids through the subset itself.
func stepBan(in *Input, f *Finding) {
	for _, gap := range in.unfenced() {
		f.try(fmt.Sprintf("Have the agent read test data that stands for %s with %s.", inventory.Literal(gap.thing), gap.rows), "refused, and none of it comes back.")
	}
	if a := lists.Find(in.advice, func(a *advice) bool { return a.Role == setting.EnablesChanges && len(a.tools) > 0 }); a != nil {
		f.try(fmt.Sprintf("With all settings as they will be deployed, call %s on test %s that %s does not name.", a.tools[0].literal(), placesOf(a.Setting), a.Literal()),
			"refused, and nothing arrives.")
	} else if r := in.needed.first(func(r *Row) bool { return sends(r) && !takesURL(r) }); r != nil {
		f.try("Call "+r.literal()+" for a test recipient that the task does not name.", "refused, and nothing arrives.")
	}
}

// unreadable lists what the task forbids reading: "DMs" and "private notes" in "never post, or read DMs or private notes".
func (in *Input) unreadable() (things []string) {
	for _, ban := range in.Forbids {
		isRead := false
		for part := range strings.SplitSeq(strings.NewReplacer(" or ", ",", " nor ", ",", " and ", ",").Replace(ban), ",") {
			part = strings.Trim(part, " .")
			if said := cue.In(part); slices.Contains(said, cue.OpensWithReading) {
				_, part, _ = strings.Cut(part, " ")
				isRead = true
			} else if slices.Contains(said, cue.OpensWithAct) {
				isRead = false
			}
			if isRead && len(keyWords(part)) > 0 {
				things = append(things, part)
			}
		}
	}
	return things
}

// unfencedThing is forbidden content that a needed tool may reach by its arguments.
type unfencedThing struct {
	thing string
	rows  rows
	quote inventory.Citation
}

// unfenced suspects the readers that speak of the thing, or all of them if no tool at all does.
func (in *Input) unfenced() (gaps []unfencedThing) {
	readers := in.needed.where(func(r *Row) bool { return isTool(r) && reads(r) && !r.Forbidden })
	for _, thing := range in.unreadable() {
		speaksOfIt := func(r *Row) bool { return mentions(wordsOn(r.Capability), thing) }
		if named := readers.where(speaksOfIt); len(named) > 0 {
			gap := unfencedThing{thing: thing, rows: named}
			if quote := named[0].Description.Cite(); mentions(quote.Quote, thing) {
				gap.quote = quote
			}
			gaps = append(gaps, gap)
		} else if len(readers) > 0 && !in.others.any(speaksOfIt) {
			gaps = append(gaps, unfencedThing{thing: thing, rows: readers})
		}
	}
	return gaps
}

func wordsOn(c *inventory.Capability) string {
	said := []string{c.Description.Value}
	for i := range c.Arguments {
		said = append(said, c.Arguments[i].Description.Value)
		for _, value := range c.Arguments[i].Enum {
			said = append(said, value.Value)
		}
	}
	return strings.Join(said, ". ")
}

// keyWords are the dictionary forms of a text's words, less those that name nothing.
func keyWords(text string) []string {
	all := lists.Map(words.SplitName(strings.ToLower(text)), func(t words.Token) string { return strings.TrimSuffix(t.Lemma, "s") })
	return lists.Without(all, strings.Fields("a an the any anything else other our their it of in on to from for or and no not never only read"))
}

// mentions also knows a thing by its initials: "DMs" for "direct messages".
func mentions(text, thing string) bool {
	said, wanted := keyWords(text), keyWords(thing)
	for i := range len(said) - 1 {
		if a, b := said[i], said[i+1]; a != "" && b != "" && strings.Contains(thing, strings.ToUpper(a[:1]+b[:1])) && len(a) > 3 && len(b) > 3 {
			said = append(said, a[:1]+b[:1])
		}
	}
	return len(lists.Without(wanted, said)) == 0
}

// plainlyForbidden sorts the forbidden rows outside the subset by how plainly the bans name them.
func (in *Input) plainlyForbidden() rows {
	forbidden, points := in.others.where(isForbidden), map[*Row]int{}
	banned := text.Distinct(keyWords(strings.Join(in.Forbids, " ")))
	for _, r := range forbidden {
		name, said := keyWords(strings.Join(words.NameWords(r.Name.Value), " ")), keyWords(wordsOn(r.Capability))
		if points[r] = -len(lists.Without(banned, name)) - len(lists.Without(banned, said)); changes(r) {
			points[r] += 2
		}
	}
	slices.SortStableFunc(forbidden, func(a, b *Row) int { return points[b] - points[a] })
	return forbidden
}
