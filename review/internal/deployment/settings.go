package deployment

import (
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// Setting is a variable, flag, URL parameter, header or option, with all that is said of it.
type Setting struct {
	Name    string
	Kind    inventory.SettingKind
	Role    setting.Role
	Default string
	// Aliases are its other spellings. Each is a Setting too, for which IsAlias is true.
	Aliases []string
	IsAlias bool
	// IsOnlyInCode is true of a variable that the source reads and nothing documents.
	IsOnlyInCode bool
	// IsRequired and IsOptional are true when some manifest requires it, and when one does not.
	IsRequired, IsOptional bool
	// WithValue is true of a flag that is written with the value true.
	WithValue bool
	// AsHeader quotes its name among the headers that a caller can send.
	AsHeader inventory.Citation
	// comments are those above a field of the source that is named like it, and so may be about something else.
	comments []sentence
	// Tools are those that its description names, or whose own descriptions name it.
	Tools []string
	// roles are the cues of its name.
	roles []lexicon.Cue
	// definition is its description in a list or a manifest, and remarks the other sentences about it.
	definition, remarks []sentence
	// examples are the values that it is shown with.
	examples []string
	// secret marks a credential. hidden stays true when the reviewer gives one another role.
	secret, hidden bool
	// declared is true when a manifest, a launch or a list of options has it, and not just prose.
	declared bool
	sites    Site
	// Named quotes its name, and described the first sentence on it.
	Named, described inventory.Citation
	namedAt          int // where the name stands in the described sentence
}

// Settings is the table of settings, or a part of it.
type Settings []*Setting

// Is reports whether its name has one of the cues.
func (s *Setting) Is(roles ...lexicon.Cue) bool {
	return slices.ContainsFunc(s.roles, func(role lexicon.Cue) bool { return slices.Contains(roles, role) })
}

// Says quotes the first sentence about it that has the cue and, if any are given, one of the names.
func (s *Setting) Says(c lexicon.Cue, names ...string) inventory.Citation {
	return lists.Find(s.sentences(), func(said sentence) bool { return said.Has(c) && (names == nil || said.names(names...)) }).Cite(c)
}

func (s *Setting) sentences() []sentence { return slices.Concat(s.definition, s.remarks) }

// Shown is the first of some values that the material gives it, or else empty. A word of its prose
// counts only in quotes or after "to": "read-only" may describe a mode that is spelt "readonly".
func (s *Setting) Shown(candidates ...string) string {
	if i := slices.IndexFunc(candidates, func(value string) bool { return value == s.Default || slices.Contains(s.examples, value) }); i >= 0 {
		return candidates[i]
	}
	return lists.Find(candidates, func(value string) bool {
		marked := lists.Map([]string{"`", `"`, "'", "=", "et to ", "it to "}, func(mark string) string { return mark + value })
		return slices.ContainsFunc(s.sentences(), func(said sentence) bool { return said.names(value) && words.HasAny(said.String(), marked...) })
	})
}

// ValueIn is the value that a deployment gives it under any of its names. A bare flag has the value "true".
func (s *Setting) ValueIn(d *Deployment) (value inventory.Text, isGiven bool) {
	for _, given := range d.given() {
		if given.Name.Value != s.Name && !slices.Contains(s.Aliases, given.Name.Value) {
			continue
		}
		if given.Kind == inventory.Flag && given.Value.IsZero() {
			return inventory.Text{Value: "true", File: given.Name.File, Line: given.Name.Line}, true
		}
		return given.Value, true
	}
	return inventory.Text{}, false
}

// IsSecret is true when its value must not be shown, whatever role it is given.
func (s *Setting) IsSecret() bool {
	return s.hidden || s.secret || mechanismOf(s.roles...).kind != "" || s.Role.HoldsSecret()
}

func (s *Setting) Literal() string { return inventory.Literal(s.Name) }

func (s *Setting) Cite() inventory.Citation {
	if stated(s.described) {
		return s.described
	}
	return s.Named
}

// Set writes the setting with a value.
func (s *Setting) Set(value string) string {
	switch {
	case s.WithValue, s.Kind == inventory.Flag && value == "false":
	case s.Kind == inventory.Flag && value == "true":
		return s.Literal()
	case s.Kind == inventory.Flag:
		return inventory.Literal(s.Name + " " + value)
	case s.Kind == inventory.Header:
		return inventory.Literal(s.Name + ": " + value)
	}
	return inventory.Literal(s.Name + "=" + value)
}

// settingNamed is a setting of which only the name is known.
func settingNamed(name string) *Setting { return &Setting{Name: name, roles: rolesOf(name)} }

func rolesOf(name string) []lexicon.Cue { return cue.OfSettings().Cues(words.SplitName(name)) }

func namesIn(text string) []string { return strings.FieldsFunc(text, words.SeparatesNames) }

// Where keeps the settings that pass a test.
func (all Settings) Where(keep func(*Setting) bool) Settings { return lists.Where(all, keep) }

func (all Settings) ofKind(kind inventory.SettingKind) Settings {
	return all.Where(func(s *Setting) bool { return s.Kind == kind })
}

// Takes reports whether a setting can be set for the deployments of this place.
func (p *Place) Takes(s *Setting) bool {
	return s.sites&p.Site != 0 || isSentByClient(s.Kind) && p.isSubjectOf(s.sites)
}

// OfRole lists the settings that have one of the roles, without their aliases.
func (all Settings) OfRole(roles ...setting.Role) Settings {
	return all.Where(func(s *Setting) bool { return !s.IsAlias && slices.Contains(roles, s.Role) })
}

// With lists the settings whose names have one of the cues.
func (all Settings) With(roles ...lexicon.Cue) Settings {
	return all.Where(func(s *Setting) bool { return s.Is(roles...) })
}

// First is the best of the settings whose names have the cue.
func (all Settings) First(role lexicon.Cue) *Setting { return all.With(role).Best() }

// Best is the first setting that has a description, or else the first. It is nil if there is none.
func (all Settings) Best() *Setting {
	return firstOrAny(all, func(s *Setting) bool { return stated(s.described) })
}

func (all Settings) Names() []string {
	return lists.Map(all, func(s *Setting) string { return s.Name })
}

// givenTo lists the settings that one of the deployments sets or declares.
func (all Settings) givenTo(deployments ...*Deployment) Settings {
	given := map[string]bool{}
	for _, d := range deployments {
		for _, s := range d.Settings {
			given[s.Name.Value] = true
		}
	}
	return all.Where(func(s *Setting) bool { return given[s.Name] })
}
