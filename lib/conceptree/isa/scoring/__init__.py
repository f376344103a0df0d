"""Score a pair of terms: is the first a kind of the second?"""
