#!/usr/bin/env bash
# Fails if an #include points the wrong way. A folder may include its own headers and those of a
# lower rank; folders of one rank do not know each other.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

ranks='include base kernel formula anim items eval image tracks stage frame render_cpu,render_gl scene io,headless cli,web'

# shellcheck disable=SC2016 # the dollars are awk's
find include src cli web examples -name '*.[ch]' -print0 -o -name '*.glsl' -print0 |
  xargs -0 awk -v ranks="$ranks" '
    function fail(cause) { print FILENAME ":" FNR ": " cause; failed = 1 }
    BEGIN {
      for (level = split(ranks, groups, " "); level > 0; level--)
        for (i = split(groups[level], names, ","); i > 0; i--) rank[names[i]] = level
      rank["examples"] = rank["base"] # they see only the public headers
    }
    FNR == 1 {
      split(FILENAME, parts, "/")
      here = parts[1] == "src" ? parts[2] : parts[1]
      if (!(here in rank)) fail("this folder has no rank in tools/check-includes.sh")
    }
    /^[ \t]*#[ \t]*include/ && match($0, /["<][^">]*\//) {
      path = substr($0, RSTART + 1)
      there = substr(path, 1, index(path, "/") - 1)
      if (path ~ /^spangle\/(scene|io)\.h/ && here != "include" && here != "examples")
        there = substr(path, 9, index(path, ".") - 9)
      if (path ~ /\.\.\//) fail("name the header from src/, not through ../")
      else if (there in rank && there != here && rank[there] >= rank[here])
        fail(here " may not include from " there)
    }
    END { exit failed }'

# Nor may the files of the stage's bookkeeping form a circle. A source file and its header count as
# one, so this finds files that call each other.
grep -r --include='*.[ch]' '^#include "[a-z_]*/' src/{items,eval,tracks,stage,frame} |
  sed -E 's|^src/(.*)\.[ch]:#include "(.*)\.h".*|\1 \2|' | tsort >/dev/null
