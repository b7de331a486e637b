#!/bin/sh
# link.sh MAP COMMAND...
# Our file lists cover only reachable code, but lld's Windows port wants every symbol defined before
# it drops the rest. So each missing one gets a placeholder, and the link fails if any is reachable.
set -eu
map=$1 placeholders=$1.s
shift
placeholder='.section .unres,"xr",discard,"\1"; .globl "\1"; "\1": .ascii "\1"'
"$@" -Wl,--no-demangle 2>&1 | sed -n "s/.*undefined symbol: \\(.*\\)/$placeholder/p" >"$placeholders"
"$@" "$placeholders"
rm "$placeholders"
awk '/:\(\.unres\)$/ { getline; $1 = $2 = $3 = ""; print "error: undefined symbol:" $0; failed = 1 }
     END { exit failed }' "$map" >&2
