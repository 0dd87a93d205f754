package review

import (
	"errors"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment"
	"github.com/mcpvet/mcpvet/review/internal/profile"
	"github.com/mcpvet/mcpvet/review/internal/setting"
	"github.com/mcpvet/mcpvet/secretgate"
)

type (
	// Setting is a variable, flag, URL parameter or header that bears on security: its Name, Kind,
	// Aliases and Role, its Default, Requested and Advised values, the Action to take, and Evidence.
	Setting = setting.Row
	// GivenSetting is a setting as the launch gives it: its Kind, Name and Value, and whether it IsCredential or IsWide.
	GivenSetting = setting.Given
	// Role is what a setting is for, such as read_only or scope.
	Role = setting.Role
)

// SettingAnswer is the reviewer's correction of a setting, or one that mcpvet missed. It stands
// for as long as the record does, since a name means the same from one version to the next.
type SettingAnswer struct {
	Name secretgate.Text `json:"name"`
	Role Role            `json:"role"`
	// Advised replaces mcpvet's advice unless it is empty. The word "unset" keeps the setting out of the launch.
	Advised secretgate.Text `json:"advised,omitzero"`
}

// Roles lists the roles that a setting can have.
func Roles() []Role { return setting.Roles() }

// WithSetting returns the answers with a setting corrected. An answer with no role withdraws the correction.
func (r *Review) WithSetting(answer SettingAnswer) (Answers, error) {
	name, value := answer.Name.String(), answer.Advised.String()
	if name == "" || strings.ContainsFunc(name, func(c rune) bool { return c != '.' && words.SeparatesNames(c) }) {
		return Answers{}, errors.New("type the setting's name alone, such as NOTES_READ_ONLY or --read-only")
	}
	if answer.Role.HoldsSecret() && value != "" && value != setting.Absent {
		return Answers{}, errors.New("a credential's value is never kept in a review")
	}
	if _, err := secretgate.ClearText("setting", name+"="+value); err != nil {
		return Answers{}, err
	}
	answers := r.Answers
	answers.Settings = lists.Where(answers.Settings, func(old SettingAnswer) bool { return old.Name.String() != name })
	if answer.Role != "" {
		answers.Settings = append(answers.Settings, answer)
	}
	return answers, nil
}

// withRoles reads the deployment again with the reviewer's roles, so that authentication and data flow follow them.
func (f *Fitted) withRoles(answers []SettingAnswer) *Fitted {
	if len(answers) == 0 {
		return f
	}
	roles := map[string]Role{}
	for _, answer := range answers {
		roles[answer.Name.String()] = answer.Role
	}
	fitted, analysis := *f, *f.analysis
	analysis.evidence.Facts, fitted.analysis = analysis.evidence.Corrected(roles), &analysis
	return &fitted
}

// dropLookUps takes out of the subset the tools that only supply an argument which an advised limit fixes. It reports whether there are any.
func (d *draft) dropLookUps(turnedOff map[string]string) (isAnyDropped bool) {
	for i := range d.Capabilities {
		row := &d.Capabilities[i]
		onlySupports := row.Match == Yes && row.Derived.Match == "" && len(row.Serves) == 0
		if limit := turnedOff[row.Name]; limit != "" && row.Kind == inventory.Tool && onlySupports {
			row.Match, row.Reason, row.AlsoGrants = No, "the advised "+inventory.Literal(limit)+" turns it off", nil
			row.Explanation, isAnyDropped = "It only looks up what "+inventory.Literal(limit)+" fixes, and that setting turns it off.", true
		}
	}
	return isAnyDropped
}

// addListedWrites gives a write to each tool that the documentation lists as one, unless its own text shows a change.
func addListedWrites(server *inventory.Server, readings []profile.Reading) {
	listed := deployment.ListedWrites(server)
	for i := range readings {
		c, r := &server.Capabilities[i], &readings[i]
		quote, isListed := listed[c.Name.Value]
		if !isListed || c.Kind != inventory.Tool || slices.ContainsFunc(r.Claims, func(c profile.Claim) bool { return c.Effect.Changes() }) {
			continue
		}
		if isAside := strings.Contains(quote.Quote, "(`"); isAside && r.Has(Read) {
			continue // names in brackets are often only those that a setting turns on
		}
		r.Claims = append(slices.Clip(r.Claims), profile.Claim{Effect: Write, Evidence: quote})
		slices.SortFunc(r.Claims, func(a, b profile.Claim) int {
			return slices.Index(profile.All, a.Effect) - slices.Index(profile.All, b.Effect)
		})
		r.Unknown = ""
	}
}
