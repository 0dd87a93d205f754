package fit

func (r *ranking) alsoGrants(tool int, d *decision) []string { return nil }

func (r *ranking) assume(result *Result, decisions []decision, operations []Operation) {}
