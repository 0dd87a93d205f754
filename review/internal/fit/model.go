package fit

import (
	_ "embed"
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
		lookReads: "lookReads", lookChanges: "lookChanges", vagueReads: "vagueReads", vagueChanges: "vagueChanges",
		unaskedDelete: "unaskedDelete", executor: "executor", queryExecutor: "queryExecutor", manyActions: "manyActions",
		unaskedAction: "unaskedAction", refused: "refused", ruledOut: "ruledOut", superseded: "superseded",
		nameInPart: "nameInPart", nameInOperation: "nameInOperation", nameInTask: "nameInTask", nameLacking: "nameLacking",
		nameHeadInPart: "nameHeadInPart", nameHeadInTask: "nameHeadInTask", leadInPart: "leadInPart", leadInTask: "leadInTask",
		leadHeadInPart: "leadHeadInPart", headIsHead: "headIsHead", headMentioned: "headMentioned",
		partMentioned: "partMentioned", operationMentioned: "operationMentioned", taskMentioned: "taskMentioned",
		bestForWords: "bestForWords", nothingMentioned: "nothingMentioned", manyLists: "manyLists", manySingle: "manySingle",
		deepSingle: "deepSingle", deepLists: "deepLists", searchSearches: "searchSearches", unaskedSearch: "unaskedSearch",
		searchesAnything: "searchesAnything", freshCreates: "freshCreates", freshOther: "freshOther",
		createsContainer: "createsContainer", changeAstray: "changeAstray", furtherPart: "furtherPart",
		furtherChange: "furtherChange", addedPart: "addedPart", impliedRead: "impliedRead", impliedMany: "impliedMany",
		impliedList: "impliedList", impliedNew: "impliedNew", impliedEach: "impliedEach", impliedPage: "impliedPage",
		impliedSearch: "impliedSearch", impliedText: "impliedText", rivals: "rivals",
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
