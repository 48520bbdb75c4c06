# An object-oriented style: modules, interfaces, properties, observers and exceptions for control.
module Banking

export Bank, Checking, Savings, open_account!, transfer!, subscribe!, InsufficientFunds, month_end!

abstract type Account end

struct InsufficientFunds <: Exception
    account::Account
    missing_cents::Int
end
Base.showerror(io::IO, e::InsufficientFunds) = print(io, e.account, " lacks ", e.missing_cents, " cents")

mutable struct AccountState
    owner::AbstractString
    cents::Integer
    history::Vector{NamedTuple}
end

struct Checking <: Account
    state::AccountState
    overdraft::Int
end

struct Savings <: Account
    state::AccountState
    rate::Rational{Int}
end

Checking(owner::String; overdraft=5_000) = Checking(AccountState(owner, 10_000, []), overdraft)
Savings(owner::String; rate=1 // 200) = Savings(AccountState(owner, 20_000, []), rate)

function Base.getproperty(a::Account, name::Symbol)
    name in fieldnames(AccountState) && return getfield(getfield(a, :state), name)
    name === :deposit && return amount -> record!(a, :deposit, amount)
    return getfield(a, name)
end
Base.setproperty!(a::Account, name::Symbol, value) = setproperty!(getfield(a, :state), name, value)
Base.show(io::IO, a::Account) = print(io, nameof(typeof(a)), "(", a.owner, ")")

available(a::Account) = a.cents
available(a::Checking) = invoke(available, Tuple{Account}, a) + a.overdraft
monthly_change(::Checking) = -25
monthly_change(a::Savings) = min(floor(Int, a.cents * a.rate), 100)

function record!(a::Account, kind::Symbol, cents)
    a.cents += cents
    push!(a.history, (; kind, cents))
    length(a.history) > 50 && deleteat!(a.history, 1:25)
    return a
end

mutable struct Bank
    accounts::Dict{String,Account}
    listeners::Dict{Symbol,Vector{Function}}
    Bank() = new(Dict(), Dict())
end

subscribe!(f, bank::Bank, event::Symbol) = push!(get!(bank.listeners, event, Function[]), f)
emit(bank::Bank, event::Symbol, args...; kwargs...) = foreach(f -> f(args...; kwargs...), get(bank.listeners, event, ()))
open_account!(bank::Bank, a::Account) = bank.accounts[a.owner] = a
month_end!(bank::Bank) = foreach(a -> record!(a, :monthly, monthly_change(a)), values(bank.accounts))

function transfer!(bank::Bank; from::String, to::String, cents::Int)
    source = bank.accounts[from]
    available(source) >= cents || throw(InsufficientFunds(source, cents - available(source)))
    record!(source, :withdrawal, -cents)
    bank.accounts[to].deposit(cents)
    emit(bank, :transfer, source; cents)
end

end

using .Banking

function main(days)
    bank = Bank()
    owners = ["owner$i" for i in 1:12]
    for (i, owner) in pairs(owners)
        open_account!(bank, isodd(i) ? Checking(owner) : Savings(owner))
    end
    moved, refused, last_refusal = 0, 0, nothing
    subscribe!((account; cents) -> moved += cents, bank, :transfer)
    for day in 1:days, k in 1:10
        try
            transfer!(bank; from=owners[(day*k)%12+1], to=owners[(day+5k)%12+1], cents=(day * 37 + k * 911) % 4000)
        catch e
            e isa InsufficientFunds || rethrow()
            refused += 1
            last_refusal = e
        finally
            k == 10 && day % 30 == 0 && month_end!(bank)
        end
    end
    println("moved $moved, refused $refused, total $(sum(a.cents for a in values(bank.accounts)))")
    showerror(stdout, last_refusal)
    println()
end

main(60 * (isempty(ARGS) ? 1 : parse(Int, ARGS[1])))
