export sort, sort!, sortperm, sortperm!, partialsort, partialsort!, partialsortperm, partialsortperm!, sortslices,
       issorted, searchsorted, searchsortedfirst, searchsortedlast, insorted,
       InsertionSort, QuickSort, MergeSort, PartialQuickSort
public Sort

"Sorting, selection and binary search."
module Sort

using ..Base: IEEEFloat, copymutable
using ..Base.Order

export sort, sort!, sortperm, sortperm!, partialsort, partialsort!, partialsortperm, partialsortperm!, sortslices,
       issorted, searchsorted, searchsortedfirst, searchsortedlast, insorted,
       Algorithm, InsertionSort, QuickSort, MergeSort, PartialQuickSort, DEFAULT_STABLE, DEFAULT_UNSTABLE

include("sort/comparison_sorts.jl")
include("sort/numeric_sort.jl")
include("sort/interface.jl")
include("sort/searching.jl")

end

using .Sort
import .Sort: sort, sort!, sortperm, issorted, searchsorted, searchsortedfirst, searchsortedlast
