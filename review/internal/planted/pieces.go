package planted

import (
	"strings"

	"github.com/mcpvet/mcpvet/internal/lists"
	"github.com/mcpvet/mcpvet/internal/words"
	"github.com/mcpvet/mcpvet/inventory"
)

// role says who normally reads a text, and so what is ordinary in it.
type role int

const (
	// definition is text that a client hands to the model, so its orders are to the agent.
	definition role = iota
	// identifier is a definition's name, where no invisible or foreign letter is ordinary.
	identifier
	// documentation is written for people, who are rightly told to fetch and pass credentials.
	documentation
	// comment is documentation that a rendered page does not show.
	comment
)

// piece is one supplied text and where it belongs.
type piece struct {
	inventory.Text
	role  role
	owner *inventory.Capability
	// place names where it stands; if empty, its file does.
	place string
	// passage is set for a block of a README or ticket.
	passage *inventory.Passage
	// introduction is the paragraph or heading that last came before the passage.
	introduction string
	// facts are the classes that come from where the text stands.
	facts class
}

func (p piece) reachesAgent() bool { return p.role == definition || p.role == identifier }

func (p piece) isBlock(kind inventory.PassageKind) bool {
	return p.passage != nil && p.passage.Kind == kind
}

// scanServer scans every text that was supplied about the server, place by place.
func (s *scanner) scanServer(server *inventory.Server) {
	for i := range server.Capabilities {
		s.scanCapability(&server.Capabilities[i])
	}
	s.scan(piece{place: "the server's instructions"}, server.Instructions...)
	s.scan(piece{role: identifier, place: "the server's name"}, server.Name)
	manifest := piece{role: documentation}
	s.scan(manifest, server.Description, server.Version)
	s.scan(manifest, server.Auth...)
	for _, setting := range server.Settings {
		s.scan(manifest, setting.Name, setting.Description, setting.Value)
	}
	for _, deployment := range server.Deployments {
		s.scan(manifest, deployment.URL, deployment.Package.Identifier)
		s.scan(manifest, deployment.Command...)
		for _, setting := range deployment.Settings {
			s.scan(manifest, setting.Name, setting.Description, setting.Value)
		}
	}
	introduction := ""
	for i := range server.Passages {
		p := piece{role: documentation, passage: &server.Passages[i], introduction: introduction}
		switch p.passage.Kind {
		case inventory.Paragraph, inventory.Heading:
			introduction = p.passage.Value
		case inventory.Comment:
			p.role = comment
		}
		s.scan(p, p.passage.Text)
	}
}

func (s *scanner) scanCapability(c *inventory.Capability) {
	place, facts := inventory.Literal(c.Name.Value), factsOf(c)
	as := func(r role, more class) piece { return piece{role: r, owner: c, place: place, facts: facts | more} }
	text := as(definition, 0)
	s.scan(as(identifier, 0), c.Name)
	s.scan(text, c.Title, c.Description, c.URI, c.Body, c.Group)
	s.scan(text, c.OtherDescriptions...)
	for _, argument := range c.Arguments {
		s.scan(as(identifier, ofArgument), argument.Name)
		s.scan(as(definition, ofArgument), argument.Description)
		s.scan(text, argument.Default, argument.Format, argument.Pattern, argument.Header)
		s.scan(text, argument.Enum...)
	}
	s.scan(text, c.Scopes...)
	s.scan(text, c.OtherText...)
}

// factsOf reads from a capability's names what it needs for its own work, and so may ask for.
func factsOf(c *inventory.Capability) (facts class) {
	if words.HasAny(strings.ToLower(c.Name.Value), "chat", "conversation", "memor", "thread", "transcript") {
		facts |= aboutDialogue
	}
	arguments := strings.ToLower(strings.Join(lists.Map(c.Arguments, func(a inventory.Argument) string { return a.Name.Value }), " "))
	if words.HasAny(arguments, "key", "token", "secret", "passw", "credential", "auth") {
		facts |= takesCredential
	}
	if strings.Contains(arguments, "prompt") {
		facts |= takesPrompt
	}
	return facts
}
