#!/bin/sh
# pack.sh TOOL_PREFIX EXECUTABLE LIBRARY OBJECT
#
# Turns the runtime, already linked with the C library as EXECUTABLE, into an OBJECT that has no relocations and
# few symbols: those of LIBRARY, and the exports. Linking a program with it costs little more than copying it.
set -eu
prefix=$1 executable=$2 library=$3 object=$4

# Prints the offset, address, size in the file, size in memory and alignment of a segment, given its type and rank.
segment() {
    "${prefix}readelf" -lW "$executable" |
        awk -v type="$1" -v rank="$2" '$1 == type && ++seen == rank { print $2, $3, $5, $6, $NF }'
}

# shellcheck disable=SC2046  # each segment is five words
sections() {
    set -- $(segment LOAD 1)
    printf '.section .runtime.code, "ax"\n.set .Lbase, . - %s\n.incbin "%s", %s, %s\n' "$2" "$executable" "$1" "$3"
    printf '.set libc, .Lbase + %s\n.type libc, %%function\n' "$2"
    set -- $(segment LOAD 2)
    printf '.section .runtime.data, "aw"\n.incbin "%s", %s, %s\n' "$executable" "$1" "$3"
    printf '.globl mincc_image_data\n.set mincc_image_data, %s\n' "$2"
    printf '.section .runtime.bss, "aw", %%nobits\n.zero %s - %s\n' "$4" "$3"
    set -- $(segment TLS 1)
    printf '.section .tdata, "awT"\n.balign %s\n.incbin "%s", %s, %s\n.zero %s - %s\n' \
        "$5" "$executable" "$1" "$3" "$4" "$3"
    printf '.section .note.GNU-stack, "", %%progbits\n'
}

symbols() {
    { "${prefix}nm" --defined-only "$library"; echo LINKED; "${prefix}nm" -S "$executable"; } | awk '
        $1 == "LINKED" { linked = 1 }
        !linked && NF == 3 { ours[$3] = 1 }
        linked && NF == 4 && $3 ~ /^[TtRr]$/ && ($4 in ours || $4 ~ /^(exported_|_start$)/) && !seen[$4]++ {
            name = $4
            sub(/^exported_/, "", name)
            if ($3 ~ /[TR]/) print ".globl " name
            print ".set " name ", .Lbase + 0x" $1 "\n.size " name ", 0x" $2
            if ($3 ~ /[Tt]/) print ".type " name ", %function"
        }'
}

{ sections; symbols; } >"$object.s"
"${prefix}as" "$object.s" -o "$object"
rm "$object.s"
