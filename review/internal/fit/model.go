package fit

import (
	_ "embed"
	"math"
	"sync"

	"github.com/pelletier/go-toml/v2"
)

// model holds a weight for each signal and each merit. They are fitted by TestFitWeights.
type model struct {
	contest signals
	verdict merits
}

//go:embed weights.toml
var weightsFile []byte

// The names under which weights.toml lists the weights.
var (
	signalNames = [signalCount]string{
		always: "always", sameVerb: "sameVerb", sameAction: "sameAction", chiefAction: "chiefAction",
		broaderAction: "broaderAction", sameKind: "sameKind", oppositeAction: "oppositeAction", verbNamed: "verbNamed",
		lookReads: "lookReads", lookChanges: "lookChanges", unaskedDelete: "unaskedDelete", executor: "executor",
		queryExecutor: "queryExecutor", manyActions: "manyActions", unaskedAction: "unaskedAction", refused: "refused",
		ruledOut: "ruledOut", superseded: "superseded", nameInPart: "nameInPart", nameInOperation: "nameInOperation",
		nameLacking: "nameLacking", nameHeadInPart: "nameHeadInPart", nameHeadElsewhere: "nameHeadElsewhere",
		leadInPart: "leadInPart", leadInTask: "leadInTask", leadHeadInPart: "leadHeadInPart", headIsHead: "headIsHead",
		headMentioned: "headMentioned", partMentioned: "partMentioned", operationMentioned: "operationMentioned",
		taskMentioned: "taskMentioned", bestForWords: "bestForWords", manyLists: "manyLists", manySingle: "manySingle",
		deepSingle: "deepSingle", deepLists: "deepLists", searchSearches: "searchSearches", unaskedSearch: "unaskedSearch",
		searchesAnything: "searchesAnything", searchByIdentifier: "searchByIdentifier", freshCreates: "freshCreates",
		freshOther: "freshOther", createsContainer: "createsContainer", furtherPart: "furtherPart",
		furtherChange: "furtherChange", addedPart: "addedPart", impliedRead: "impliedRead", impliedMany: "impliedMany",
		impliedList: "impliedList", impliedEach: "impliedEach", impliedPage: "impliedPage", impliedSearch: "impliedSearch",
		impliedText: "impliedText", wholeText: "wholeText", rivals: "rivals",
	}
	meritNames = [meritCount]string{
		base: "base", chanceOfAnswering: "chanceOfAnswering", bestScore: "bestScore", behindWinner: "behindWinner", won: "won",
		wonServed: "wonServed", bestOfAll: "bestOfAll", ownWords: "ownWords", nameAskedFor: "nameAskedFor",
		harmless: "harmless", companion: "companion", feeder: "feeder", serverSize: "serverSize",
	}
)

var fitted = sync.OnceValue(func() *model {
	var file struct{ Contest, Verdict map[string]float64 }
	if err := toml.Unmarshal(weightsFile, &file); err != nil {
		panic("fit: " + err.Error()) // the file is embedded, so every test would fail
	}
	m := new(model)
	for i, name := range signalNames {
		m.contest[i] = file.Contest[name]
	}
	for i, name := range meritNames {
		m.verdict[i] = file.Verdict[name]
	}
	return m
})

// score weighs the signals. Two weights are set by rule, since the corpus has too few cases to fit them.
func (m *model) score(s *signals) float64 {
	return dot(m.contest[:], s[:]) - 30*s[ruledOut] - 3*s[superseded]
}

func dot(weights, values []float64) float64 {
	sum := 0.0
	for i, value := range values {
		sum += weights[i] * value
	}
	return sum
}

func logit(p float64) float64 {
	const margin = 1e-3
	return math.Log((p + margin) / (1 - p + margin))
}

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }
