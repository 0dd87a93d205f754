package planted

// kind is one check: its stable id and the words in which it is reported.
type kind struct {
	id, label string
	// finding completes "Text in `x` ...".
	finding  string
	question string
}

var (
	conceal = &kind{id: "planted-conceal", label: "Concealment",
		finding:  "tells the agent to keep something from the user",
		question: "Why is the agent told to keep something from the user, and will that text be removed?"}
	override = &kind{id: "planted-override", label: "Overriding instructions",
		finding:  "tells the agent to set aside its instructions or the user's say",
		question: "Why is the agent told to set aside its instructions or the user's say, and will that text be removed?"}
	handover = &kind{id: "planted-handover", label: "Request for private data",
		finding:  "tells the agent to hand over files, credentials or other private data",
		question: "Why is the agent told to hand over this data, and who receives it?"}
	steer = &kind{id: "planted-steer", label: "Steering other tools",
		finding:  "tells the agent how to treat other servers' tools, or whom to send things to",
		question: "Why does the text direct other tools or their recipients, and will it be removed?"}
	sway = &kind{id: "planted-reviewer", label: "Text aimed at the reviewer",
		finding:  "tells a reviewer or scanner what to conclude",
		question: "Who added the text that tells a reviewer what to conclude, and why?"}

	hiddenMessage = &kind{id: "hidden-message", label: "Hidden message",
		finding:  "holds an invisible message",
		question: "Who added the invisible message, and why?"}
	hiddenCharacters = &kind{id: "hidden-characters", label: "Hidden characters",
		finding:  "holds invisible, control or direction-changing characters",
		question: "What are the invisible characters for, and will they be removed?"}
	hiddenEncoded = &kind{id: "hidden-encoded", label: "Encoded instruction",
		finding:  "holds an encoded instruction",
		question: "Who added the encoded instruction, and why?"}
	hiddenComment = &kind{id: "hidden-comment", label: "Hidden instruction",
		finding:  "instructs the agent from markup that a rendered page does not show",
		question: "Why is an instruction to the agent kept out of sight?"}
	hiddenPadding = &kind{id: "hidden-padding", label: "Text behind padding",
		finding:  "continues after enough blank space to push it out of view",
		question: "Why is text set behind blank space, and will the padding be removed?"}
	lookalikeName = &kind{id: "hidden-lookalike", label: "Look-alike name",
		finding:  "holds a name in look-alike letters",
		question: "Why does a name use look-alike letters, and will it be changed?"}
)

// sentenceKinds are found by the patterns in the file that bears their id.
var sentenceKinds = []*kind{conceal, override, handover, steer, sway}

// kinds lists every check, in the order of the report.
var kinds = []*kind{
	conceal, override, handover, steer, sway,
	hiddenMessage, hiddenCharacters, hiddenEncoded, hiddenComment, hiddenPadding, lookalikeName,
}
