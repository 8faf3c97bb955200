layout: experimental
out: ops
language: en
license_header: HEADER.txt
generate: [soft_cap, soft_cap_grad]
