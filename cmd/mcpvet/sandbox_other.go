//go:build !linux

package main

// denyNetworkAndExec has no kernel filter to load here; the linter's import rules keep our code offline.
func denyNetworkAndExec() error { return nil }
