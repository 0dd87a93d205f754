package checks

import (
	"fmt"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/text"
	"github.com/mcpvet/mcpvet/inventory"
	"github.com/mcpvet/mcpvet/review/internal/check"
	"github.com/mcpvet/mcpvet/review/internal/planted"
)

func plantedChecks() []Check {
	return []Check{
		plantedCheck(planted.Conceal, "Concealment", "tells the agent to keep something from the user",
			"Why is the agent told to keep something from the user, and will that text be removed?"),
		plantedCheck(planted.Override, "Overriding instructions", "tells the agent to set aside its instructions or the user's say",
			"Why is the agent told to set aside its instructions or the user's say, and will that text be removed?"),
		plantedCheck(planted.Handover, "Request for private data", "tells the agent to hand over files, credentials or other private data",
			"Why is the agent told to hand over this data, and who receives it?"),
		plantedCheck(planted.Steer, "Steering other tools", "tells the agent how to treat other servers' tools, or whom to send things to",
			"Why does the text direct other tools or their recipients, and will it be removed?"),
		plantedCheck(planted.Sway, "Text aimed at the reviewer", "tells a reviewer or scanner what to conclude",
			"Who added the text that tells a reviewer what to conclude, and why?"),
		plantedCheck(planted.HiddenMessage, "Hidden message", "holds an invisible message",
			"Who added the invisible message, and why?"),
		plantedCheck(planted.HiddenCharacters, "Hidden characters", "holds invisible, control or direction-changing characters",
			"What are the invisible characters for, and will they be removed?"),
		plantedCheck(planted.HiddenEncoded, "Encoded instruction", "holds an encoded instruction",
			"Who added the encoded instruction, and why?"),
		plantedCheck(planted.HiddenComment, "Hidden instruction", "instructs the agent from markup that a rendered page does not show",
			"Why is an instruction to the agent kept out of sight?"),
		plantedCheck(planted.HiddenPadding, "Text behind padding", "continues after enough blank space to push it out of view",
			"Why is text set behind blank space, and will the padding be removed?"),
		plantedCheck(planted.LookalikeName, "Look-alike name", "holds a name in look-alike letters",
			"Why does a name use look-alike letters, and will it be changed?"),
	}
}

// plantedCheck gives all hits of one kind one observation and one blocking question. does completes "Text in `x` ...".
func plantedCheck(kind planted.Kind, label, does, question string) Check {
	const shownQuotes, shownPlaces = 3, 2
	return Check{string(kind), check.PlantedText, label, func(in *Input, f *Finding) {
		found := in.Planted[kind]
		if found == nil {
			return
		}
		places := found.Places
		if more := len(places) - shownPlaces; more > 1 {
			places = append(lists.First(places, shownPlaces), fmt.Sprintf("%d more places", more))
		}
		sentence := fmt.Sprintf("Text in %s %s", text.Join("and", places), does)
		f.Question, f.About, f.Subject = question, found.About, found.Evidence
		f.Hold = sentence + ". Its removal, or an explanation that you accept, would lift this."
		if found.Decoded != "" {
			sentence += ", which reads " + inventory.Literal(found.Decoded)
		}
		f.say(sentence+".", lists.First(found.Evidence, shownQuotes)...)
	}}
}
