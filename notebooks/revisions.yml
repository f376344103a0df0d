# Raise a method's revision when a change moves its numbers, or those of the protocol that measures
# it. Its runs are then stale. The method's canary fails the tests if you forget.
features-paper: 1
features-refined: 9
isa-paper: 1
isa-refined: 4
isa-taxonomies: 2
