# Functions to which many parts add methods.

export iterate, length, size, axes, eltype, getindex, setindex!, firstindex, lastindex, first, last, isempty,
    keys, values, pairs, hash, show, print, string, copy, similar, collect, map, filter, reverse, zero, one

"The first `(element, state)` of a collection, or the one after `state`; `nothing` at the end."
function iterate end

"The number of elements."
function length end

"The tuple of an array's dimensions, or one of them."
function size end

"The tuple of the valid indices along each dimension, or those along one."
function axes end

"The type of the elements of a collection, or of a type of collection."
function eltype end

"The element at an index or key, written `a[i]`."
function getindex end

"Stores an element at an index or key, written `a[i] = x`."
function setindex! end

"The lowest index, written `begin` inside brackets."
function firstindex end

"The highest index, written `end` inside brackets."
function lastindex end

"The first element, or the first `n`."
function first end

"The last element, or the last `n`."
function last end

"Whether a collection has no elements."
function isempty end

"The keys or indices of a collection."
function keys end

"The values of a collection, without their keys."
function values end

"The `key => value` pairs of a collection."
function pairs end

"A `UInt` that is the same for values that are `isequal`. A second argument is a hash to mix in."
function hash end

"Writes a value as it would be typed."
function show end

"Writes values as plain text."
function print end

"The text that `print` would write."
function string end

"A new collection of the same elements."
function copy end

"An uninitialised array like another, optionally with a different element type or size."
function similar end

"An array of the elements of an iterator, optionally of a given element type."
function collect end

"The results of a function on each element of one or more collections."
function map end

"The elements for which a function is true."
function filter end

"The elements in the opposite order."
function reverse end

"The identity of addition, for a type or for values like the one given."
function zero end

"The identity of multiplication, for a type or for values like the one given."
function one end

function big end
