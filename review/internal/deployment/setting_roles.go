package deployment

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// giveRoles gives each setting its role, and joins the spellings of one.
func (x *settingIndex) giveRoles(isStdioOnly bool) {
	for _, s := range x.list {
		s.setRole(setting.RoleOf(s.cues(isStdioOnly)))
		s.citeRole()
	}
	table := x.table()
	shareRemarks(table)
	joined, flags := lists.First(table, mostJoined), lists.First(table.ofKind(inventory.Flag), mostJoined)
	for i, s := range joined {
		for _, flag := range flags {
			isFree := s.Kind == inventory.Variable && s.Aliases == nil && flag.Aliases == nil
			switch {
			case !isFree || !s.isSpeltAlso(flag):
			case !flag.refersTo(s) && x.namesOwnVariable(flag):
			case slices.Index(table, flag) < i: // a launch's own spelling is met first
				flag.join(s)
			default:
				s.join(flag)
			}
		}
		// An option, or a name that no example sets, is short for another name that ends like it.
		mayBeShort := s.Kind == inventory.URLParameter || s.Kind == inventory.Variable && !s.declared
		if isShort := s.Kind == inventory.Option || mayBeShort && len(s.examples) == 0; isShort && s.Aliases == nil {
			if long := lists.Find(joined, s.endsOther); long != nil {
				s.Aliases, s.IsAlias = []string{long.Name}, true
			}
		}
	}
}

// namesOwnVariable is true of a flag such as --base-url whose definition names BASE_URL.
func (x *settingIndex) namesOwnVariable(flag *Setting) bool {
	own := x.byName[strings.ToUpper(strings.Join(words.NameWords(flag.Name), "_"))]
	return own != nil && flag.refersTo(own)
}

// shareRemarks has what is said of a limit in a URL hold for the flag of the same name, which often has a bare label.
func shareRemarks(table Settings) {
	limits := table.Where(func(s *Setting) bool { return s.Role.Limits() })
	for _, same := range lists.Group(limits, func(s *Setting) string { return string(s.Role) + groupKey(s.Name) }) {
		if flag, parameter := Settings(same).ofKind(inventory.Flag).Best(), Settings(same).ofKind(inventory.URLParameter).Best(); flag != nil && parameter != nil {
			flag.remarks = slices.Concat(flag.remarks, parameter.sentences())
		}
	}
}

func (s *Setting) endsOther(other *Setting) bool {
	spelt := func(s *Setting) string { return " " + strings.Join(words.NameWords(s.Name), " ") }
	isLike := other.Kind == s.Kind || s.Kind == inventory.Option
	return other != s && isLike && !other.IsAlias && other.Kind != inventory.Option && other.Role == s.Role && strings.HasSuffix(spelt(other), spelt(s))
}

// citeRole prefers, of the sentences that only mention a limit, the one that says what it does.
func (s *Setting) citeRole() {
	shows := map[setting.Role]lexicon.Cue{setting.ReadOnly: cue.SaidStopsWrites, setting.EnablesChanges: cue.SaidEnablesChanges, setting.Scope: cue.SaidLimits}
	if len(s.definition) == 0 && shows[s.Role] != "" {
		s.described = cmp.Or(s.Says(shows[s.Role], s.Name), s.described)
	}
}

// table keeps the settings that have a role, and those that show OAuth to be in use.
func (x *settingIndex) table() Settings {
	return x.list.Where(func(s *Setting) bool { return s.Role != "" || s.Is(cue.OAuth) })
}

// mostJoined bounds the pairs of names that are compared.
const mostJoined = 400

// cues are those of its name and of the opening of each definition. Without one, the first remark stands in.
func (s *Setting) cues(isStdioOnly bool) []lexicon.Cue {
	cues := slices.Clone(s.roles)
	kind := mechanismOf(s.roles...).kind
	for c, holds := range map[lexicon.Cue]bool{
		setting.NamesCredential: kind != "" && kind != cue.OAuth, setting.MarkedSecret: s.secret, setting.NamesTool: len(s.Tools) > 0,
		setting.ForListener: s.sites&Local == 0, setting.StdioOnly: isStdioOnly,
		setting.InProse: !s.declared && len(s.examples) == 0, setting.MereWord: !s.declared && s.Kind == inventory.Option,
		setting.FarValue: len(s.examples) > 0 && isFar(s.examples[0]), setting.Switch: s.isSwitch(),
		cue.SaidInbound: stated(s.Says(cue.SaidInbound)), cue.SaidRisky: s.declared && stated(s.Says(cue.SaidRisky)),
	} {
		if holds {
			cues = append(cues, c)
		}
	}
	definition := lists.Where(s.definition, func(said sentence) bool { return said.start == 0 })
	if len(definition) == 0 && len(s.roles) > 0 {
		definition = lists.First(s.remarks, 1)
	}
	for _, said := range definition {
		// Documentation and names have cues in common, so those of descriptions are named apart.
		cues = append(cues, slices.DeleteFunc(said.Cues(), func(c lexicon.Cue) bool { return !strings.HasPrefix(string(c), "said-") })...)
	}
	return cues
}

func isFar(value string) bool {
	isName := strings.ContainsFunc(value, unicode.IsLetter) && !strings.ContainsAny(value, "${<")
	return isName && isPublic(netname.Host(value)) || lists.Among(value, "1433", "1521", "3306", "5432", "6379", "27017")
}

// isSwitch is true when every value that it is shown with turns it on or off.
func (s *Setting) isSwitch() bool {
	shown := slices.DeleteFunc(append([]string{s.Default}, s.examples...), func(value string) bool { return value == "" })
	return len(shown) > 0 && !slices.ContainsFunc(shown, func(value string) bool { return !setting.IsOn(value) && !setting.IsOff(value) })
}

// setRole also says where a limit applies.
func (s *Setting) setRole(role setting.Role) {
	s.Role = role
	switch {
	case !role.Limits() || s.sites == 0 || isSentByClient(s.Kind):
	case len(s.definition) > 0 && s.definition[0].Has(cue.ForNetwork) && !s.definition[0].Has(cue.ForStdio):
		s.sites = SelfHosted
	default: // the same program reads it, whichever transport its section is on
		s.sites |= Local | SelfHosted
	}
}

// isSpeltAlso reports whether a flag is the variable under another name: one description
// serves both, or the names end alike and either mean the same or refer to each other.
func (s *Setting) isSpeltAlso(flag *Setting) bool {
	long, short := words.NameWords(s.Name), words.NameWords(flag.Name)
	if len(short) == 0 || len(long) == 0 || s.Is(cue.TurnsOff) != flag.Is(cue.TurnsOff) {
		return false
	}
	prefix, endsAlike := strings.CutSuffix(strings.Join(long, " "), strings.Join(short, " "))
	refers := long[len(long)-1] == short[len(short)-1] && (s.refersTo(flag) || flag.refersTo(s))
	if s.Role != flag.Role {
		return endsAlike && refers
	}
	sharesDefinition := len(s.definition) > 0 && len(flag.definition) > 0 && s.definition[0].text.Cite() == flag.definition[0].text.Cite()
	// A prefix names the product, unless it has more words or a meaning of its own.
	qualifies := len(strings.Fields(prefix)) > 1 && !strings.HasSuffix(prefix, "mcp ") || len(rolesOf(prefix)) > 0
	isSameName := endsAlike && !qualifies
	return sharesDefinition || refers || isSameName
}

func (s *Setting) refersTo(other *Setting) bool {
	return slices.ContainsFunc(s.definition, func(said sentence) bool { return said.names(other.Name) })
}

// join makes another setting an alias, and takes over what is said of that.
func (s *Setting) join(alias *Setting) {
	s.Aliases, alias.Aliases, alias.IsAlias = []string{alias.Name}, []string{s.Name}, true
	s.Default, s.described, s.sites = cmp.Or(s.Default, alias.Default), cmp.Or(s.described, alias.described), s.sites|alias.sites
	s.remarks, s.Tools = slices.Concat(s.remarks, alias.sentences()), slices.Concat(s.Tools, alias.Tools)
	if s.examples = append(s.examples, alias.examples...); len(s.definition) == 0 {
		s.Role, s.definition = alias.Role, alias.definition
	}
	s.setRole(s.Role)
	alias.setRole(s.Role)
}

// tieToTools notes the tools that a setting is said to be about.
func (x *settingIndex) tieToTools(server *inventory.Server) {
	isTool := toolNames(server)
	onlyTools := func(names []string) []string {
		return lists.Where(names, func(name string) bool { return isTool[name] })
	}
	tie := func(description string, tools ...string) {
		for name := range strings.FieldsFuncSeq(description, words.SeparatesNames) {
			if s := x.byName[name]; s != nil && name != strings.ToLower(strings.TrimLeft(name, "-")) {
				s.Tools = append(s.Tools, onlyTools(tools)...)
			}
		}
	}
	x.list = x.list.Where(func(s *Setting) bool { return !isTool[s.Name] })
	for _, s := range x.list {
		for _, said := range s.sentences() {
			s.Tools = append(s.Tools, onlyTools(codeSpans(said.String()))...)
		}
	}
	for i := range server.Capabilities {
		tie(server.Capabilities[i].Description.Value, server.Capabilities[i].Name.Value)
	}
	for _, p := range server.Passages {
		if p.OfCapability && len(p.Headings) > 0 {
			tie(p.Value, namesIn(p.Headings[len(p.Headings)-1])...)
		}
	}
}

func toolNames(server *inventory.Server) map[string]bool {
	names := map[string]bool{}
	for i := range server.Capabilities {
		if c := &server.Capabilities[i]; c.Kind == inventory.Tool {
			names[c.Name.Value] = true
		}
	}
	return names
}

// correct gives a setting the reviewer's role, and adds it if the material never names it.
func (x *settingIndex) correct(name string, role setting.Role) {
	kind := cmp.Or(x.kindOf(name), inventory.URLParameter)
	s := x.find(name, kind, func() inventory.Citation { return inventory.Citation{File: inventory.ReviewerFile, Quote: name} })
	s.hidden, s.secret, s.sites = s.IsSecret(), role.HoldsSecret(), cmp.Or(s.sites, sitesOf(kind))
	if !role.HoldsSecret() {
		s.roles = slices.DeleteFunc(s.roles, func(c lexicon.Cue) bool { return mechanismOf(c).kind != "" })
	}
	// Its role is no longer in doubt.
	s.roles, s.IsOnlyInCode = slices.DeleteFunc(s.roles, func(c lexicon.Cue) bool { return c == cue.Tenant }), false
	s.setRole(role)
}
