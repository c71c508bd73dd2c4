# Turns divan's tree of throughputs into nanoseconds for one evaluation, from the fastest sample.

BEGIN { scale["item/s"] = 1; scale["Kitem/s"] = 1e3; scale["Mitem/s"] = 1e6; scale["Gitem/s"] = 1e9 }

# Drops the tree's lines.
{ gsub(/[^ -~]/, "") }

$2 in scale { time[contender, size, workload] = 1e9 / ($1 * scale[$2]); next }
NF == 1 && $1 ~ /^[a-z_]+$/ { contender = $1 }
NF == 1 && $1 ~ /^[0-9]+$/ { size = $1; if (contender == "vmrp") sizes[++count] = size }
$1 ~ /^(Smooth|Noisy)$/ { workload = $1 }

function row(size, workload,    ours, theirs) {
    ours = time["vmrp", size, workload]
    theirs = time["cmaes", size, workload]
    printf "| %d | %s | %.0f | %.0f | %.0f | %.0f | %.1f |\n", size, tolower(workload), ours, theirs,
        time["nelder_mead", size, workload], time["cost_alone", size, workload], theirs / ours
}

END {
    print "| N | Cost | vmrp (ns) | cmaes (ns) | Nelder–Mead (ns) | Cost alone (ns) | cmaes ÷ vmrp |"
    print "| ---: | --- | ---: | ---: | ---: | ---: | ---: |"
    for (i = 1; i <= count; i++) {
        row(sizes[i], "Smooth")
        row(sizes[i], "Noisy")
    }
}
