package fit

import (
	"math"
	"slices"

	"github.com/mcpvet/mcpvet/review/internal/fit/lexicon"
	"github.com/mcpvet/mcpvet/review/internal/fit/task"
)

// signals measure how well one capability answers one demand. Each runs from 0 to about 1.
type signals [signalCount]float64

const (
	always = iota

	// The action.
	sameVerb
	sameAction
	chiefAction // it is the first thing that the description says
	broaderAction
	sameKind
	oppositeAction
	verbNamed // a telling verb, such as "label", is among the capability's words
	lookReads
	lookChanges
	unaskedDelete
	executor
	queryExecutor
	manyActions
	unaskedAction // its telling verb, such as "restart", is nowhere in the task
	refused       // it makes a change, and the demand names no action
	ruledOut      // the demand does not ask for what it does
	superseded

	// How much of what the capability is about the task mentions.
	nameInPart
	nameInOperation
	nameLacking
	nameHeadInPart
	nameHeadElsewhere // its object belongs to another part of the task
	leadInPart
	leadInTask
	leadHeadInPart

	// How much of the demand the capability mentions.
	headIsHead
	headMentioned
	partMentioned
	operationMentioned
	taskMentioned
	bestForWords // it matches the part's words better than its rivals do

	// Several things or one.
	manyLists
	manySingle
	deepSingle
	deepLists
	searchSearches
	unaskedSearch
	searchesAnything
	searchByIdentifier // it has to be given the identifier of what is sought

	// A new thing or one that exists.
	freshCreates
	freshOther
	createsContainer // it creates what the task only puts something into

	// The demand itself, which decides whether anything should answer it.
	furtherPart
	furtherChange
	addedPart
	impliedRead
	impliedMany
	impliedList
	impliedEach
	impliedPage
	impliedSearch
	impliedText
	wholeText // it says that it gives the text, where another may give only the title and dates
	rivals

	signalCount
)

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// contest is one demand, prepared for measuring every capability against it.
type contest struct {
	*demand
	part, task *wording
	// shares holds, for each word, the sum of the cubed strengths of the rivals.
	shares []float64
	// asked is parallel to the capabilities, and rivals counts those that the demand asks for.
	asked  []bool
	rivals float64
}

func (x *Index) contestFor(d *demand, whole *wording) contest {
	words := d.words
	if d.verb != nil {
		weight := 0.8
		if d.actions.Plain() {
			weight = 0.4
		}
		words = append(slices.Clip(words), placed{cue: d.verb, weight: weight, place: task.Modifier})
	}
	c := contest{demand: d, part: x.wordingOf(words), task: whole, asked: make([]bool, len(x.profiles))}
	c.shares = make([]float64, len(c.part.words))
	for tool := range x.profiles {
		if c.asked[tool] = d.asksFor(&x.profiles[tool]); !c.asked[tool] {
			continue
		}
		c.rivals++
		for i, word := range c.part.words {
			strength := word.at(tool).strength()
			c.shares[i] += strength * strength * strength
		}
	}
	return c
}

func (c *contest) measure(s *signals, tool int, p *profile) {
	asked := c.asked[tool]
	if !asked && (c.implied != stated || !c.isVague()) {
		s[ruledOut] = 1
		return
	}
	s[always], s[refused], s[superseded] = 1, truth(!asked), truth(p.deprecated)
	c.measureAction(s, tool, p)
	c.measureWords(s, tool, p)
	c.measureShape(s, p)
	c.measureDemand(s, p)
}

func (c *contest) measureShape(s *signals, p *profile) {
	kinds := c.actions.Kinds()
	looks := p.reads && (kinds&lexicon.Look != 0 || kinds == 0)
	finds := c.actions.Has("search") && !c.actions.Has("read")
	many := c.Many || c.actions.Has("list") && c.implied == stated && c.request.Verb != "" || finds
	s[manyLists], s[manySingle] = truth(looks && many && p.lists), truth(looks && many && !p.lists)
	s[deepSingle], s[deepLists] = truth(looks && c.Deep && !p.lists), truth(looks && (c.Deep || !many) && p.lists)
	s[searchSearches], s[unaskedSearch] = truth(looks && finds && p.searches), truth(looks && !finds && p.searches)
	s[searchByIdentifier] = truth(finds && !p.lists && p.needsOwnIdentifier())
	s[searchesAnything] = truth(finds && p.searches && p.general)

	creates := p.actions.Has("create") && !p.actions.Has("update") && !p.onlyReads()
	s[freshCreates] = truth(c.Fresh && creates && kinds&lexicon.Create != 0)
	s[freshOther] = truth(c.Fresh && p.actions.Kinds()&lexicon.Create == 0 && kinds&lexicon.Create != 0)
	s[createsContainer] = truth(creates) * max(s[nameHeadInPart]-s[headIsHead], 0)
}

func (c *contest) measureDemand(s *signals, p *profile) {
	s[furtherPart], s[addedPart] = truth(c.further), truth(c.Added)
	s[furtherChange] = truth(c.further && !p.onlyReads())
	s[impliedRead], s[impliedMany] = truth(c.implied == beforeChanging), truth(c.implied == beforeChanging && c.Many && p.lists)
	s[impliedList] = truth(c.implied == toCoverAll)
	s[impliedEach], s[impliedPage] = truth(c.implied == toReadEach), truth(c.implied == toOpenPage)
	s[impliedSearch], s[impliedText] = truth(c.implied == toFindWriting && p.searches), truth(c.implied == toReadWriting && p.givesText)
	s[wholeText] = truth(c.implied == toReadWriting && p.saysText)
	s[rivals] = math.Log(max(c.rivals, 1)) / 3
}

func (c *contest) measureAction(s *signals, tool int, p *profile) {
	kinds := c.actions.Kinds()
	same, broader, opposite := relate(c.actions, p.actions)
	s[sameVerb] = truth(c.implied == stated && slices.Contains(p.verbs, c.request.Word.Key))
	if p.onlyReads() && kinds&lexicon.Look != 0 {
		s[lookReads] = 1
		s[sameVerb] *= 0.5
	} else {
		s[sameAction], s[broaderAction] = truth(same), truth(broader && !same)
		chief, _, _ := relate(c.actions, p.chief)
		s[chiefAction] = truth(chief)
		s[sameKind] = truth(kinds&p.actions.Kinds() != 0)
	}
	s[oppositeAction] = truth(opposite && !same)
	s[verbNamed] = c.verb.at(tool).strength()
	s[lookChanges] = truth(kinds == lexicon.Look && p.changes() && !same)
	s[unaskedDelete] = truth(p.deletes && kinds&lexicon.Remove == 0)
	s[executor] = truth(p.executes && kinds&lexicon.Run == 0)
	s[queryExecutor] = truth(c.actions.Has("query") && (p.executes || p.searches))
	s[unaskedAction] = truth(!same && p.verbID != noKey && !c.task.asksTo(p.verbID))
	s[manyActions] = truth(len(p.choices) > 1 && !p.onlyReads() || p.onlyReads() && p.canChange())
}

// relate compares what is asked with what a tool does.
func relate(asked, done lexicon.Actions) (same, broader, opposite bool) {
	for _, a := range asked {
		for _, b := range done {
			same = same || a == b
			broader = broader || slices.Contains(a.Through, b)
			opposite = opposite || a.Opposite == b || b.Opposite == a
		}
	}
	return same, broader, opposite
}

func (c *contest) measureWords(s *signals, tool int, p *profile) {
	s[nameInPart], _ = c.part.covers(p.name)
	s[nameInOperation], _ = c.whole.covers(p.name)
	_, lacking := c.task.covers(p.name)
	s[nameLacking] = min(lacking, 2) / 2
	s[nameHeadInPart] = c.part.has(p.nameHead)
	s[nameHeadElsewhere] = max(c.task.has(p.nameHead)-s[nameHeadInPart], 0)
	s[leadInPart], _ = c.part.covers(p.lead)
	s[leadInTask], _ = c.task.covers(p.lead)
	s[leadHeadInPart] = c.part.has(p.leadHead)

	for i, word := range c.part.words {
		strength := word.at(tool).strength()
		if strength == 0 {
			continue
		}
		cube := strength * strength * strength
		s[bestForWords] += word.weight * strength * cube / max(c.shares[i], cube)
		if word.place == task.Head || word.cue == c.verb && word.IsThing() {
			s[headMentioned] = max(s[headMentioned], strength)
			for _, l := range word.links {
				if l.id == p.nameHead || l.id == p.leadHead {
					s[headIsHead] = max(s[headIsHead], l.closeness*weightOf(&word.Term))
				}
			}
		}
	}
	s[bestForWords] = math.Sqrt(s[bestForWords])
	s[partMentioned], s[operationMentioned] = c.part.mentionedBy(tool), c.whole.mentionedBy(tool)
	s[taskMentioned] = c.task.mentionedBy(tool)
}

// mentionedBy sums the words that a capability mentions, rare ones for more, with diminishing returns.
func (w *wording) mentionedBy(tool int) float64 {
	sum := 0.0
	for _, word := range w.words {
		sum += word.weight * word.rarity * word.at(tool).strength()
	}
	return math.Sqrt(sum)
}
