package allowlist

import (
	"net/url"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// configure repeats the settings of the deployment, then applies the report's advice to them.
func (e *entry) configure(r *review.Review, key string) {
	var credentials []string
	for _, given := range r.Server.Launch.Settings {
		if !hides(given.Name + given.Value) {
			e.repeat(given, rowOf(r.Settings, given.Name), key)
		}
	}
	for _, row := range r.Settings {
		switch {
		case row.Elsewhere || hides(row.Name+row.Advised):
		case isCredential(row) && row.Action == setting.Fill:
			e.requireCredential(row, key)
		case isCredential(row) && row.Action != setting.Unset:
			credentials = append(credentials, row.Name)
		default:
			e.advise(row)
		}
	}
	if !slices.ContainsFunc(r.Server.Launch.Settings, func(s review.GivenSetting) bool { return s.IsCredential }) {
		e.unpassed = credentials
	}
}

func rowOf(table []review.Setting, name string) review.Setting {
	for _, row := range table {
		if row.Name == name || slices.Contains(row.Aliases, name) {
			return row
		}
	}
	return review.Setting{Name: name}
}

func isCredential(row review.Setting) bool {
	return row.Role == setting.Credential || row.Role == setting.ClientAuth
}

// spellings are the ways to give one setting, its own first.
func spellings(row review.Setting) []review.GivenSetting {
	all := []review.GivenSetting{{Kind: row.Kind, Name: row.Name}}
	for _, alias := range row.Aliases {
		kind := inventory.URLParameter
		switch {
		case strings.HasPrefix(alias, "-"):
			kind = inventory.Flag
		case strings.Contains(alias, "-"):
			kind = inventory.Header
		case alias == strings.ToUpper(alias):
			kind = inventory.Variable
		}
		all = append(all, review.GivenSetting{Kind: kind, Name: alias})
	}
	return all
}

// repeat gives one setting as the deployment does, unless it is a credential, a wide grant or an open listener.
func (e *entry) repeat(s review.GivenSetting, row review.Setting, key string) {
	isRunners := s.Kind == inventory.Flag && !e.command.givesServer(s.Name)
	isLimit := !isSwitch(s.Value) && !isRunners
	switch {
	case s.IsCredential:
		e.passCredential(s, row, key)
	case launch.LoadsCode(s.Name, s.Value), s.IsWide && !isLimit:
		e.unset(s.Name, isSwitch(s.Value))
		e.removed = append(e.removed, s.Name)
	case s.IsWide: // without the setting there might be no limit at all
		e.set(s.Kind, pair{name: s.Name, value: gapFor(s.Name)})
		e.removed = append(e.removed, s.Name+"="+s.Value)
	case strings.HasPrefix(s.Value, allInterfaces) && !e.command.isContainer():
		e.set(s.Kind, pair{name: s.Name, value: strings.Replace(s.Value, allInterfaces, loopback, 1)})
	case e.isSample && isLimit && isTeamsOwn(s.Value, row):
		e.set(s.Kind, pair{name: s.Name, value: gapFor(s.Name)})
	case s.Kind == inventory.Flag, s.Kind == inventory.URLParameter: // the command or the address has it
	case s.Kind == inventory.Variable && isOnlyPlaceholder(s.Value):
		e.setByReference(s, s.Name)
	case s.Value == "":
		e.set(s.Kind, pair{name: s.Name, value: gapFor(s.Name)})
	default:
		e.set(s.Kind, pair{name: s.Name, value: withGaps(s.Value)})
	}
}

// isTeamsOwn is true of an example's value that only the team can give: its projects, its addresses, its paths.
func isTeamsOwn(value string, row review.Setting) bool {
	namesPlace := row.Role == setting.Scope || row.Role == setting.BackendAddress
	isChosen := value != row.Default && !isOnlyPlaceholder(value)
	return isChosen && (namesPlace || madeUp().MatchString(value))
}

// requireCredential adds a secret that the report asks for. A gap would invite its value into the file.
func (e *entry) requireCredential(row review.Setting, key string) {
	if advice := row.Name + "=" + row.Advised; e.passCredential(spellings(row)[0], row, key) {
		e.applied = append(e.applied, advice)
	} else {
		e.unplaced = append(e.unplaced, advice)
	}
}

// passCredential refers to a credential, through a variable where the server also reads one: any user can see a command line.
func (e *entry) passCredential(s review.GivenSetting, row review.Setting, key string) (placed bool) {
	for _, other := range spellings(row) {
		if s.Kind == inventory.Flag && other.Kind == inventory.Variable {
			e.unset(s.Name, false)
			s = other
		}
	}
	switch {
	case s.Kind == inventory.Variable:
		return e.setByReference(s, s.Name)
	case strings.EqualFold(s.Name, "Authorization") && s.Value != "":
		return e.setByReference(s, variableFor(key+" token"))
	}
	return e.setByReference(s, variableFor(key+" "+s.Name))
}

func (e *entry) setByReference(s review.GivenSetting, variable string) (placed bool) {
	p := pair{name: s.Name, value: e.reference(variable), from: variable}
	if s.Kind == inventory.Header && s.Value != "" {
		p.value = s.Value + " " + p.value // the record keeps only the scheme
	}
	return e.set(s.Kind, p)
}

// advise acts on one row of the table of settings, under the first spelling that this entry has a place for.
func (e *entry) advise(row review.Setting) {
	value := row.Advised
	switch {
	case row.Action == setting.Fill:
		value = gapFor(row.Name)
	case row.Action != setting.Set && row.Action != setting.Unset:
		return
	case row.Role == setting.ListenAddress && e.command.isContainer():
		return // on a container's own loopback nothing could reach it, so its published ports are confined instead
	}
	takesList := row.Role == setting.ToolFilter || row.Role == setting.Scope
	wasGiven := false
	for _, s := range spellings(row) {
		wasGiven = e.unset(s.Name, isSwitch(value) && !takesList) || wasGiven
	}
	if row.Action == setting.Unset {
		if wasGiven {
			e.removed = append(e.removed, row.Name)
		}
		return
	}
	for _, s := range spellings(row) {
		if e.set(s.Kind, pair{name: s.Name, value: value}) {
			if last := len(e.command) - 1; row.WithValue && s.Kind == inventory.Flag && value == "true" {
				e.command[last] += "=true"
			}
			e.applied = append(e.applied, s.Name+"="+row.Advised)
			return
		}
	}
	e.unplaced = append(e.unplaced, row.Name+"="+row.Advised)
}

// set gives a setting its value. It reports false if this entry has no place for that kind.
func (e *entry) set(kind inventory.SettingKind, p pair) bool {
	starts, reaches := e.command != nil, e.url != ""
	switch {
	case kind == inventory.Variable && starts:
		e.command, e.env = e.command.forward(p.name), append(without(e.env, p.name), p)
	case kind == inventory.Flag && starts:
		e.command = e.command.withFlag(p.name, p.value)
	case kind == inventory.Header && reaches:
		e.headers = append(without(e.headers, p.name), p)
	case kind == inventory.URLParameter && reaches:
		if p.from == "" {
			p.value = strings.ReplaceAll(url.QueryEscape(p.value), "%2C", ",")
		}
		e.url = editQuery(e.url, p.name, p.name+"="+p.value)
	default:
		return false
	}
	return true
}

// unset takes a setting out wherever it stands, and reports whether it stood anywhere.
func (e *entry) unset(name string, isSwitch bool) bool {
	size := func() int { return len(e.command) + len(e.env) + len(e.headers) + len(e.url) }
	before := size()
	e.command, e.url = e.command.without(name, isSwitch), editQuery(e.url, name)
	e.env, e.headers = without(e.env, name), without(e.headers, name)
	return size() < before
}

func without(pairs []pair, name string) []pair {
	return slices.DeleteFunc(pairs, func(p pair) bool { return p.name == name })
}

// editQuery takes a parameter out and puts others in. It edits text, since encoding the query anew would spoil a reference.
func editQuery(address, name string, added ...string) string {
	base, query, _ := strings.Cut(address, "?")
	kept := slices.DeleteFunc(strings.Split(query, "&"), func(parameter string) bool {
		old, _, _ := strings.Cut(parameter, "=")
		return old == "" || old == name
	})
	return strings.TrimSuffix(base+"?"+strings.Join(append(kept, added...), "&"), "?")
}
