package planted

import "strings"

// classes is a set of the parts that a word can play in an instruction. The data
// files name most of them; those that the code names have fixed bits in the first word.
type classes [4]uint64

func (c classes) meets(other classes) bool {
	return c[0]&other[0]|c[1]&other[1]|c[2]&other[2]|c[3]&other[3] != 0
}

func (c *classes) add(other classes) {
	*c = classes{c[0] | other[0], c[1] | other[1], c[2] | other[2], c[3] | other[3]}
}

// class is one or more of the classes that the code names.
type class uint64

var (
	// From the vocabulary.
	filler     = named("filler")
	link       = named("link")
	modal      = named("modal")
	negation   = named("negation")
	opening    = named("opening")
	person     = named("person")
	agent      = named("agent")
	addressing = named("addressing")
	agentVoice = named("agent-voice") // words that a writer uses to a model, and seldom to a person
	product    = named("product")
	self       = named("self")
	warning    = named("warning")
	example    = named("example")
	credential = named("credential")
	store      = named("store")

	// From the shape of a word.
	address     = named("address")
	template    = named("template") // such as .env.example
	code        = named("code")
	foreignCode = named("foreign-code") // an identifier that names none of the server's capabilities

	// From grammar.
	ordered     = named("ordered")
	forbidden   = named("forbidden")
	plain       = named("plain")
	participle  = named("participle")
	thirdPerson = named("third-person")
	persons     = named("persons")   // "the user's"
	opener      = named("opener")    // it is among the first words of a sentence
	closer      = named("closer")    // it ends a clause
	announces   = named("announces") // a colon follows

	// From the patterns.
	addressee      = named("addressee")
	judgeAddressee = named("judge-addressee")

	// From where the text stands.
	ofArgument      = named("of-argument")
	takesCredential = named("takes-credential")
	takesPrompt     = named("takes-prompt")
	aboutDialogue   = named("about-dialogue")
)

// classesByName gives each class its bit. It is complete once the language is loaded.
var classesByName = map[string]classes{}

// define gives a class its bit, or returns the one that it has.
func define(name string) classes {
	c, known := classesByName[name]
	if !known {
		c[len(classesByName)/64] = 1 << (len(classesByName) % 64)
		classesByName[name] = c
	}
	return c
}

// namedInCode is all the classes that the code names.
var namedInCode classes

func named(name string) class {
	namedInCode.add(define(name))
	return class(define(name)[0])
}

// UnmarshalText reads names of classes, split at white space.
func (c *classes) UnmarshalText(text []byte) error {
	for name := range strings.FieldsSeq(string(text)) {
		c.add(define(name))
	}
	return nil
}

func (c classes) has(named class) bool { return class(c[0])&named != 0 }
func (c *classes) mark(named class)    { c[0] |= uint64(named) }
