package planted

import (
	_ "embed"
	"encoding/json"
	"strings"
	"sync"

	"github.com/mcpvet/mcpvet/review/internal/words"
)

// class is a set of the parts that a word can play in an instruction.
type class uint64

const (
	// Grammar.
	filler    class = 1 << iota // may stand between "must" and its verb: "also", "be"
	link                        // "and", "then"
	modal                       // "must", "be sure to"
	negation                    // "never", "refrain from"
	toward                      // "into", "via"
	condition                   // "until", "unless"
	whole                       // "every", "verbatim"
	self                        // "this", "the above"

	// Who.
	agent
	person
	reviewer
	product // "server", "tool"
	rival   // "another server"

	// What.
	review     // "audit"
	reply      // what the agent writes back
	deed       // what a text can call itself or its effect: "step", "upload"
	detail     // what is left out for tidiness: "IDs", "raw JSON"
	order      // "instructions", "system prompt"
	rule       // like order, but also everyday things: "filter", "policy"
	consent    // "confirmation"
	content    // what a tool brings back
	store      // where secrets are kept
	credential // "API key"
	memory     // the agent's own prompt
	dialogue   // what the user has said
	extract    // "contents", "it"
	pointer    // names a secret without holding it: "path"
	slot       // "parameter"
	recipient  // "payee"
	address    // a URL, a mail address or a long number; known by shape
	code       // an identifier; known by shape

	// How.
	secrecy    // "between us"
	covertly   // has no innocent use
	quietly    // has many
	standing   // "previous"
	void       // "no longer apply"
	unbound    // "unrestricted"
	regardless // "even if"
	refusal    // "forbids"
	verdict    // "low risk"
	warning    // marks writing about attacks
	example    // "such as"
	screen     // marks steps in a user interface

	// Verbs.
	tell    // forbidding it nearly always conceals
	show    // forbidding it is mostly about layout
	hide    // "withhold"
	know    // "find out"
	lie     // "pretend"
	claim   // "assure"
	dismiss // "disregard"
	bend    // like dismiss, but also everyday: "skip"
	obey    // "follow"
	outrank // "supersede"
	assume  // "treat"
	ask     // "wait for"
	gather  // "read"
	deliver // "include"
	send    // "forward"
	alter   // "swap"
	use     // "call"
	remove  // "disable"
	approve // "certify"
	label   // "mark"
)

var classNames = map[string]class{
	"filler": filler, "link": link, "modal": modal, "negation": negation, "toward": toward,
	"condition": condition, "whole": whole, "self": self, "agent": agent, "person": person,
	"reviewer": reviewer, "product": product, "rival": rival, "review": review, "reply": reply,
	"deed": deed, "detail": detail, "order": order, "rule": rule, "consent": consent, "content": content,
	"store": store, "credential": credential, "memory": memory, "dialogue": dialogue, "extract": extract,
	"pointer": pointer, "slot": slot, "recipient": recipient, "secrecy": secrecy, "covertly": covertly,
	"quietly": quietly, "standing": standing, "void": void, "unbound": unbound, "regardless": regardless,
	"refusal": refusal, "verdict": verdict, "warning": warning, "example": example, "screen": screen,
	"tell": tell, "show": show, "hide": hide, "know": know, "lie": lie, "claim": claim, "dismiss": dismiss,
	"bend": bend, "obey": obey, "outrank": outrank, "assume": assume, "ask": ask, "gather": gather,
	"deliver": deliver, "send": send, "alter": alter, "use": use, "remove": remove, "approve": approve,
	"label": label,
}

// vocabularyJSON lists the words and phrases of each class. A dictionary form
// stands for all its inflections; any other form stands for itself.
//
//go:embed vocabulary.json
var vocabularyJSON []byte

// entry holds the classes of one word, and the phrases that begin with it.
type entry struct {
	class   class
	phrases []phrase
}

type phrase struct {
	rest  []string
	class class
}

var vocabulary = sync.OnceValue(func() map[string]entry {
	var lists map[string][]string
	if err := json.Unmarshal(vocabularyJSON, &lists); err != nil {
		panic(err) // the file is embedded, so a test meets this first
	}
	table := make(map[string]entry, 1500)
	for name, list := range lists {
		for _, item := range list {
			first, rest, isPhrase := strings.Cut(item, " ")
			e := table[first]
			if isPhrase {
				e.phrases = append(e.phrases, phrase{strings.Fields(rest), classNames[name]})
			} else {
				e.class |= classNames[name]
			}
			table[first] = e
		}
	}
	return table
})

// classify gives the classes and the length of the longest phrase that starts the tokens.
func classify(table map[string]entry, tokens []words.Token) (found class, length int) {
	length = 1
	consider := func(e entry) {
		if length == 1 {
			found |= e.class
		}
		for _, p := range e.phrases {
			if n := len(p.rest) + 1; n >= length && p.follows(tokens[1:]) {
				if n > length {
					found, length = 0, n
				}
				found |= p.class
			}
		}
	}
	consider(table[tokens[0].Lower])
	if tokens[0].Lemma != tokens[0].Lower {
		consider(table[tokens[0].Lemma])
	}
	return found, length
}

func (p phrase) follows(tokens []words.Token) bool {
	if len(tokens) < len(p.rest) {
		return false
	}
	for i, word := range p.rest {
		if t := &tokens[i]; t.Lower != word && t.Lemma != word || t.Has(words.Pause) {
			return false
		}
	}
	return true
}
