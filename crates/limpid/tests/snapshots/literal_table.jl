# A literal that is only read is used in place.
subject(month) = [31, 28, 31][month]
subject(2)
