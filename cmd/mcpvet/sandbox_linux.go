package main

import seccomp "github.com/elastic/go-seccomp-bpf"

// denyNetworkAndExec has the kernel refuse this process sockets and programs for
// the rest of its life. Dependencies link net/http and os/exec, so the promise to
// stay offline should not rest on their never being called.
func denyNetworkAndExec() error {
	return seccomp.LoadFilter(seccomp.Filter{
		NoNewPrivs: true,
		Flag:       seccomp.FilterFlagTSync,
		Policy: seccomp.Policy{
			DefaultAction: seccomp.ActionAllow,
			Syscalls: []seccomp.SyscallGroup{{
				Action: seccomp.ActionErrno,
				// io_uring could open a socket without the system call.
				Names: []string{"socket", "socketpair", "connect", "execve", "execveat", "io_uring_setup"},
			}},
		},
	})
}
