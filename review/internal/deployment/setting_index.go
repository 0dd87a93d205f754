package deployment

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/mcpvet/mcpvet/internal/launch"
	"github.com/mcpvet/mcpvet/internal/lexicon"
	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/netname"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/deployment/cue"
	"github.com/mcpvet/mcpvet/review/internal/setting"
)

// settingIndex gathers all that launches, manifests, lists, prose and examples say of each name.
type settingIndex struct {
	list   Settings
	byName map[string]*Setting
	// hosts are those of the server's own addresses, and valued the flags that are written with the value true.
	hosts, valued map[string]bool
	// subject is the setting that its section last spoke of, and isNear is true while that passage lasts.
	subject *Setting
	isNear  bool
}

func readSettings(server *inventory.Server, deployments []*Deployment, docs Documentation, corrected map[string]setting.Role) Settings {
	x := settingIndex{byName: map[string]*Setting{}, hosts: map[string]bool{}, valued: map[string]bool{}}
	for _, d := range deployments {
		x.hosts[d.Host()] = true
		for _, declared := range d.given() {
			if s := x.declare(declared, d.sitesOfSettings()); d.Standing == Manifested && !declared.Description.IsZero() {
				s.IsRequired, s.IsOptional = s.IsRequired || declared.Required, s.IsOptional || !declared.Required
			}
		}
	}
	for _, declared := range server.Settings {
		isWholeCommand := strings.Contains(declared.Value.Value, " --")
		if at := docs.blockAt(declared.Name.File, declared.Name.Line); at.listsSettings() && !isWholeCommand {
			s := x.declare(declared, at.sites&sitesOf(declared.Kind))
			if n := len(at.Headings); n > 0 && strings.HasSuffix(strings.ToLower(at.Headings[n-1]), "headers") {
				s.AsHeader = docs.WholeLine(declared.Name.Cite())
			}
		}
	}
	for _, b := range docs.code {
		x.readUsages(b.Text, b.sites)
		x.readCode(b)
	}
	for _, s := range docs.statements {
		if s.start == 0 {
			x.isNear = false
			x.readUsages(s.text, s.sites)
		}
		x.readMentions(s)
	}
	x.tieToTools(server)
	x.giveRoles(len(deployments) > 0 && allAt(Local, deployments))
	x.readSource(server.Code)
	for _, name := range slices.Sorted(maps.Keys(corrected)) {
		x.correct(name, corrected[name])
		for _, alias := range x.byName[name].Aliases {
			x.correct(alias, corrected[name])
		}
	}
	table := x.table()
	readComments(table, server.Sources)
	for _, s := range table {
		s.WithValue = x.valued[s.Name]
		if s.Named = docs.WholeLine(s.Named); s.Named.Quote == s.Name && len(s.definition) > 0 {
			s.Named = s.definition[0].CiteWords(s.Name) // however short, it says more than the name
		}
	}
	return table
}

// listsSettings is false in an aside, unless a heading such as Configuration has been put under that.
func (b block) listsSettings() bool {
	return !b.aside || slices.ContainsFunc(b.Headings, func(heading string) bool {
		return lists.Among(strings.ToLower(heading), "configuration", "environment variables", "options")
	})
}

// sitesOfSettings carries a local launch's settings over to the same program run as a listener.
func (d *Deployment) sitesOfSettings() Site {
	if d.site == Local {
		return Local | SelfHosted
	}
	return d.site
}

func isSentByClient(kind inventory.SettingKind) bool {
	return kind == inventory.Header || kind == inventory.URLParameter
}

// sitesOf is where a kind of setting can be set: a team cannot set a hosted service's variables.
func sitesOf(kind inventory.SettingKind) Site {
	if isSentByClient(kind) {
		return Hosted | SelfHosted
	}
	return Local | SelfHosted
}

func (x *settingIndex) find(name string, kind inventory.SettingKind, at func() inventory.Citation) *Setting {
	s := x.byName[name]
	if s == nil {
		s = &Setting{Name: name, Kind: kind, roles: rolesOf(name), Named: at()}
		x.list, x.byName[name] = append(x.list, s), s
	}
	if s.Kind == inventory.Option && kind == inventory.URLParameter {
		s.Kind, s.sites = kind, 0
	}
	return s
}

func (x *settingIndex) declare(declared inventory.Setting, sites Site) *Setting {
	s := x.find(declared.Name.Value, declared.Kind, declared.Name.Cite)
	s.sites, s.declared = s.sites|sites, true
	s.secret = s.secret || declared.Secret || carriesCredential(declared.Value.Value)
	s.show(declared.Value.Value)
	s.Default = cmp.Or(s.Default, defaultInCell(declared.Default.Value), defaultIn(declared.Description.Value))
	for _, said := range readSentences(declared.Description) {
		if s.hear(said, true); len(s.definition) < mostHeard {
			s.definition = append(s.definition, said.onSetting())
		}
	}
	return s
}

// mostHeard bounds the examples and the remarks that are kept of one setting.
const mostHeard = 32

func (s *Setting) show(value string) {
	if value = strings.Trim(value, `"'`); value != "" && len(s.examples) < mostHeard {
		s.examples = append(s.examples, value)
	}
}

func (s *Setting) remark(said sentence) {
	if len(s.remarks) < mostHeard {
		s.remarks = append(s.remarks, said.onSetting())
	}
}

// onSetting adds the cues that only a sentence on a setting can have.
func (s sentence) onSetting() sentence {
	s.hits = slices.Clip(s.hits)
	for _, hit := range cue.OfDescriptions().Find(words.AppendMarkdown(nil, s.String())) {
		hit.Start, hit.End = hit.Start+s.start, hit.End+s.start
		s.hits = append(s.hits, hit)
	}
	return s
}

// carriesCredential is true of a value that is shaped like an authorization header or has a password in its address.
func carriesCredential(value string) bool {
	_, rest, _ := strings.Cut(value, "://")
	authority, _, _ := strings.Cut(rest, "/")
	user, _, found := strings.Cut(authority, "@")
	return found && strings.Contains(user, ":") || strings.Contains(value, "Bearer ")
}

// definitionStart is how far into its defining sentence a name can stand, as in "Set the `NAME`".
const definitionStart = 12

func (s *Setting) hear(said sentence, defines bool) {
	// The sentence that defines a setting names it first, or not at all.
	at := strings.Index(said.String(), s.Name)
	if at < 0 {
		at = definitionStart / 2
	}
	isBetter := !stated(s.described) || at < s.namedAt && said.text.File == s.described.File
	if len(s.definition) > 0 {
		isBetter = defines && !stated(s.described)
	}
	if !isBetter {
		return
	}
	opensDefinition := defines && said.start == 0 && said.end < len(said.text.Value)
	if quote := said.CiteWords(s.Name); isSentence(quote.Quote) || opensDefinition {
		s.described, s.namedAt = quote, at
	}
}

// readMentions finds the settings that a sentence names.
func (x *settingIndex) readMentions(said statement) {
	const mostInASentence = 8 // more is a list, which says nothing of any one
	text := said.String()
	var named Settings
	for token := range strings.FieldsFuncSeq(text, words.SeparatesNames) {
		kind := x.kindOf(token)
		if kind == "" || len(named) == mostInASentence {
			continue
		}
		isQuoted := words.HasAny(text, "`"+token, `"`+token)
		isWord := kind == inventory.Option || kind == inventory.URLParameter || !strings.ContainsAny(token, "_-")
		if isWord && !isQuoted || strings.Contains(text, "not `"+token) {
			continue
		}
		s := x.find(token, kind, func() inventory.Citation { return said.CiteWords(token) })
		s.sites |= said.sites & sitesOf(kind)
		_, after, _ := strings.Cut(text, "`"+token)
		value, rest, _ := strings.Cut(after, "`")
		if s.show(strings.TrimLeft(value, "= :")); strings.HasPrefix(rest, " (") {
			note, _, _ := strings.Cut(rest, ")")
			s.Default = cmp.Or(s.Default, defaultIn(note+")"))
		}
		if !slices.Contains(named, s) {
			named = append(named, s)
		}
	}
	x.attribute(said, named)
}

// attribute has a sentence be about the settings that it names, if they are one or two. One that names none
// carries on about the last: within a passage always, and further down if it says which tools that turns off or holds back.
func (x *settingIndex) attribute(said statement, named Settings) {
	switch {
	case said.kind == inventory.Heading:
		x.subject = nil
		return
	case len(named) > 0, x.subject == nil, said.kind == inventory.TableRow:
	case x.isNear, strings.Contains(said.String(), "`") && said.onSetting().Has(cue.SaidWithholds, cue.SaidStopsWrites):
		x.subject.remark(said.sentence)
	}
	for i, s := range named {
		s.hear(said.sentence, false)
		if isOwnRow := said.start == 0 && i == 0; isOwnRow || said.kind != inventory.TableRow && len(named) <= 2 {
			s.remark(said.sentence)
		}
		if x.subject = nil; len(named) == 1 {
			x.subject, x.isNear = s, true
		}
	}
}

// kindOf is the kind of a known setting, or else goes by the name.
func (x *settingIndex) kindOf(name string) inventory.SettingKind {
	if known := x.byName[name]; known != nil {
		return known.Kind
	}
	return kindOfName(name)
}

// kindOfName tells a setting's name by its shape: --flag, X-Header, A_VARIABLE or anOption. It is empty for any other word.
func kindOfName(token string) inventory.SettingKind {
	const shortest, longest = 5, 64
	isPlaceholder := strings.Contains(token, "YOUR") || words.HasAnySuffix(token, "_HERE", "_")
	switch {
	case len(token) < shortest || len(token) > longest:
	case strings.HasPrefix(token, "--") && token[2] >= 'a' && !strings.HasSuffix(token, "-"):
		return inventory.Flag
	case strings.HasPrefix(token, "X-"):
		return inventory.Header
	case token[0] >= 'A' && token[0] <= 'Z' && strings.Contains(token, "_") && token == strings.ToUpper(token) && !isPlaceholder:
		return inventory.Variable
	case token[0] >= 'a' && !strings.ContainsAny(token, "-_") && token != strings.ToLower(token):
		return inventory.Option
	}
	return ""
}

var (
	valuedFlag = lexicon.Pattern(`(--[\w-]+)(?:[= ]|",\s*")true\b`)
	assignment = lexicon.Pattern(`(?:^|[\s"'#:])((?:[A-Z][A-Z0-9]*_|X-)[\w-]+)(?:=|": ?|: )["']?([^\s"']*)`)
	// ownCommand is a line that starts a program named like a server, directly or from its source.
	ownCommand = lexicon.Pattern(`^\s*(?:\$ )?(?:\w+=\S+ +)*(?:(?:node|python3?(?: -m)?|uv run|go run) +)?\S*(?:mcp|server|index|main)[\w./-]* `)
	query      = lexicon.Pattern("(?:`|https?://([^\\s/?`\"']+)[^\\s?`\"']*)(\\?[^\\s`\"')]+)")
	defaultAt  = lexicon.Pattern("(?i)(?:^|[^y] |[(*])defaults?(?: value)?(?: is| to)?[:=* ]+(?:[`\"']([^`\"']+)|([^\\s,;)]+)[)]|(true|false|[0-9.]*[0-9])\\b)")
)

// readCode finds the variables and headers that a code block sets, and the flags that it gives the server.
func (x *settingIndex) readCode(b block) {
	offset, isOwn := 0, false
	for line := range strings.Lines(b.Value) {
		start := offset
		offset += len(line)
		found := func(name, value string) {
			if kind := kindOfName(name); kind != "" && kind != inventory.Option {
				at := start + strings.Index(line, name)
				s := x.find(name, kind, func() inventory.Citation { return b.Excerpt(at, at+len(name)) })
				s.sites |= b.sites & sitesOf(kind)
				s.show(value)
			}
		}
		if words.HasAny(line, "_", "X-") {
			for _, match := range assignment().FindAllStringSubmatch(line, -1) {
				found(match[1], match[2])
			}
		}
		command, _, _ := strings.Cut(line, " #")
		continues := strings.HasSuffix(strings.TrimSpace(command), `\`)
		mayHaveFlags := continues || strings.Contains(command, "--")
		if isOwn = isOwn || mayHaveFlags && ownCommand().MatchString(command); isOwn {
			usage := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\n[]\\", r) })
			for _, flag := range launch.Flags(launch.Words(usage)) {
				found(flag.Name.Text, flag.Value.Text)
			}
		}
		isOwn = isOwn && continues
	}
}

// readSource adds the undocumented variables whose names suggest a limit. A list of hosts may as well be of callers.
func (x *settingIndex) readSource(code *inventory.SourceFacts) {
	if code == nil {
		return
	}
	for _, variable := range code.Environment {
		named := settingNamed(variable.Name)
		role := setting.RoleOf(named.cues(false))
		isDocumented := x.byName[variable.Name] != nil || x.byName[strings.ToLower(variable.Name)] != nil
		if !isDocumented && role.Limits() && !named.Is(cue.Tenant, cue.AddressLimit) && len(variable.Evidence) > 0 {
			s := x.find(variable.Name, inventory.Variable, func() inventory.Citation { return variable.Evidence[0] })
			s.Role, s.sites, s.IsOnlyInCode = role, Local|SelfHosted, true
		}
	}
}

// readUsages finds the flags that are given true, and the parameters of the server's own addresses or of a query that is quoted alone.
func (x *settingIndex) readUsages(t inventory.Text, sites Site) {
	for _, match := range valuedFlag().FindAllStringSubmatch(t.Value, -1) {
		x.valued[match[1]] = true
	}
	if !strings.Contains(t.Value, "?") || !strings.Contains(t.Value, "=") {
		return
	}
	for _, at := range query().FindAllStringSubmatchIndex(t.Value, -1) {
		if at[2] < 0 || x.hosts[netname.Host(t.Value[at[2]:at[3]])] {
			for _, parameter := range queryOf(t, at[4], at[5]) {
				x.declare(parameter, sites&sitesOf(inventory.URLParameter))
			}
		}
	}
}

// queryOf lists the parameters in the query of the address t.Value[from:to].
func queryOf(t inventory.Text, from, to int) (parameters []inventory.Setting) {
	_, query, _ := strings.Cut(t.Value[from:to], "?")
	at := t.Excerpt(to-len(query), to)
	for pair := range strings.SplitSeq(query, "&") {
		if name, value, _ := strings.Cut(pair, "="); slices.Equal(namesIn(name), []string{name}) {
			parameters = append(parameters, inventory.Setting{Kind: inventory.URLParameter,
				Name: inventory.Text{Value: name, File: at.File, Line: at.Line}, Value: inventory.Text{Value: value, File: at.File, Line: at.Line}})
		}
	}
	return parameters
}

// defaultIn finds "default: `x`" and the like in a description.
func defaultIn(description string) string {
	if !strings.Contains(description, "efault") {
		return ""
	}
	if match := defaultAt().FindStringSubmatch(description); match != nil {
		return defaultInCell(strings.Join(match[1:], ""))
	}
	return ""
}

// defaultInCell is the value in a cell for defaults, without the ways to say that there is none.
func defaultInCell(cell string) string {
	if spans := codeSpans(cell); len(spans) > 0 && strings.HasPrefix(cell, "`") {
		cell = spans[0]
	}
	cell = strings.Trim(cell, " \"'*_-—–")
	none := []string{"nil", "null", "none", "n/a", "not set", "unset", "empty", "optional", "required"}
	if slices.Contains(none, strings.Trim(strings.ToLower(cell), "<>()")) || strings.ContainsAny(cell, "`\\") {
		return ""
	}
	return cell
}
