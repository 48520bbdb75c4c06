//! Which operators there are, and how tightly each binds.

use unicode_general_category::{GeneralCategory, get_general_category};

/// Levels of precedence, numbered as `Base.operator_precedence` numbers them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    /// Not an infix operator of any level.
    None,
    Assignment,
    Pair,
    Conditional,
    Arrow,
    Or,
    And,
    Comparison,
    PipeLeft,
    PipeRight,
    Range,
    Sum,
    Product,
    Rational,
    Shift,
    Power,
    Declaration,
    Dot,
}

const ARROWS: &str = "\
    ←→↔↚↛↜↝↞↠↢↣↤↦↩↪↫↬↮↶↷↺↻↼↽⇀⇁⇄⇆⇇⇉⇋⇌⇍⇎⇏⇐⇒⇔⇚⇛⇜⇝⇠⇢⇴⇶⇷⇸⇹⇺⇻⇼⇽⇾⇿⟵⟶⟷⟹⟺\
    ⟻⟼⟽⟾⟿⤀⤁⤂⤃⤄⤅⤆⤇⤌⤍⤎⤏⤐⤑⤔⤕⤖⤗⤘⤝⤞⤟⤠⥄⥅⥆⥇⥈⥊⥋⥎⥐⥒⥓⥖⥗⥚⥛⥞⥟⥢⥤⥦⥧⥨⥩⥪⥫⥬⥭⥰⥷⥺⧴⬰\
    ⬱⬲⬳⬴⬵⬶⬷⬸⬹⬺⬻⬼⬽⬾⬿⭀⭁⭂⭃⭄⭇⭈⭉⭊⭋⭌￩￫";
const COMPARISONS: &str = "\
    ∈∉∊∋∌∍∝∥∦∷∺∻∽∾≁≂≃≄≅≆≇≈≉≊≋≌≍≎≐≑≒≓≖≗≘≙≚≛≜≝≞≟≠≡≢≣≤≥≦≧≨≩≪≫≬≭≮≯≰≱\
    ≲≳≴≵≶≷≸≹≺≻≼≽≾≿⊀⊁⊂⊃⊄⊅⊆⊇⊈⊉⊊⊋⊏⊐⊑⊒⊜⊢⊣⊩⊬⊮⊰⊱⊲⊳⊴⊵⊶⊷⋍⋐⋑⋕⋖⋗⋘⋙⋚⋛⋜⋝⋞⋟⋠⋡\
    ⋢⋣⋤⋥⋦⋧⋨⋩⋪⋫⋬⋭⋲⋳⋴⋵⋶⋷⋸⋹⋺⋻⋼⋽⋾⋿⟂⟈⟉⟒⦷⧀⧁⧡⧣⧤⧥⩦⩧⩪⩫⩬⩭⩮⩯⩰⩱⩲⩳⩵⩶⩷⩸⩹⩺⩻⩼⩽⩾⩿\
    ⪀⪁⪂⪃⪄⪅⪆⪇⪈⪉⪊⪋⪌⪍⪎⪏⪐⪑⪒⪓⪔⪕⪖⪗⪘⪙⪚⪛⪜⪝⪞⪟⪠⪡⪢⪣⪤⪥⪦⪧⪨⪩⪪⪫⪬⪭⪮⪯⪰⪱⪲⪳⪴⪵⪶⪷⪸⪹⪺⪻\
    ⪼⪽⪾⪿⫀⫁⫂⫃⫄⫅⫆⫇⫈⫉⫊⫋⫌⫍⫎⫏⫐⫑⫒⫓⫔⫕⫖⫗⫘⫙⫪⫫⫷⫸⫹⫺";
const SUMS: &str = "\
    ¦±∓∔∨∪∸≏⊎⊔⊕⊖⊞⊟⊻⊽⋎⋓⟇⧺⧻⨈⨢⨣⨤⨥⨦⨧⨨⨩⨪⨫⨬⨭⨮⨹⨺⩁⩂⩅⩊⩌⩏⩐⩒⩔⩖⩗⩛⩝⩡⩢⩣";
const PRODUCTS: &str = "\
    ×÷⅋∗∘∙∤∧∩≀⊍⊓⊗⊘⊙⊚⊛⊠⊡⊼⋄⋅⋆⋇⋉⋊⋋⋌⋏⋒⌿▷⟑⟕⟖⟗⦸⦼⦾⦿⧶⧷⨇⨝⨟⨰⨱⨲⨳⨴⨵⨶⨷⨸⨻⨼⨽⩀⩃⩄\
    ⩋⩍⩎⩑⩓⩕⩘⩚⩜⩞⩟⩠⫛";
const POWERS: &str = "\
    ↑↓⇵⟰⟱⤈⤉⤊⤋⤒⤓⥉⥌⥍⥏⥑⥔⥕⥘⥙⥜⥝⥠⥡⥣⥥⥮⥯￪￬";
const SUFFIXES: &str = "\
    ²³¹ʰʲʳʷʸˡˢˣᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂᵃᵇᵈᵉᵍᵏᵐᵒᵖᵗᵘᵛᵝᵞᵟᵠᵡᵢᵣᵤᵥᵦᵧᵨᵩᵪᶜᶠᶥᶦᶫᶰᶸ\
    ᶻᶿ′″‴‵‶‷⁗⁰ⁱ⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜⱼⱽꜛꜜꜝ";

/// The longest ASCII operator that `bytes` starts with.
pub(crate) fn ascii_operator(bytes: &[u8]) -> Option<(&'static str, Level)> {
    use Level::*;
    let candidates: &[(&str, Level)] = match bytes.first()? {
        b'=' => &[("===", Comparison), ("==", Comparison), ("=>", Pair), ("=", Assignment)],
        b'+' => &[("+=", Assignment), ("++", Sum), ("+", Sum)],
        b'-' => &[("-->", Arrow), ("->", None), ("-=", Assignment), ("-", Sum)],
        b'*' => &[("*=", Assignment), ("*", Product)],
        b'/' => &[("//=", Assignment), ("//", Rational), ("/=", Assignment), ("/", Product)],
        b'\\' => &[("\\=", Assignment), ("\\", Product)],
        b'^' => &[("^=", Assignment), ("^", Power)],
        b'%' => &[("%=", Assignment), ("%", Product)],
        b'$' => &[("$=", Assignment), ("$", Sum)],
        b'&' => &[("&&", And), ("&=", Assignment), ("&", Product)],
        b'|' => &[("||", Or), ("|>", PipeRight), ("|=", Assignment), ("|", Sum)],
        b'!' => &[("!==", Comparison), ("!=", Comparison), ("!", None)],
        b':' => &[("::", Declaration), (":=", Assignment), (":", Range)],
        b'.' => &[("...", None), ("..", Range), (".", Dot)],
        b'~' => &[("~", Assignment)],
        b'?' => &[("?", Conditional)],
        b'<' => &[
            ("<-->", Arrow),
            ("<--", Arrow),
            ("<<=", Assignment),
            ("<<", Shift),
            ("<=", Comparison),
            ("<:", Comparison),
            ("<|", PipeLeft),
            ("<", Comparison),
        ],
        b'>' => &[
            (">>>=", Assignment),
            (">>>", Shift),
            (">>=", Assignment),
            (">>", Shift),
            (">=", Comparison),
            (">:", Comparison),
            (">", Comparison),
        ],
        _ => &[],
    };
    candidates.iter().copied().find(|(name, _)| bytes.starts_with(name.as_bytes()))
}

pub(crate) fn unicode_operator(c: char) -> Option<Level> {
    const TABLES: [(&str, Level); 8] = [
        (PRODUCTS, Level::Product),
        (COMPARISONS, Level::Comparison),
        (SUMS, Level::Sum),
        ("¬√∛∜", Level::None),
        ("…⁝⋮⋯⋰⋱", Level::Range),
        ("≔≕⩴", Level::Assignment),
        (ARROWS, Level::Arrow),
        (POWERS, Level::Power),
    ];
    TABLES.iter().find(|(table, _)| table.contains(c)).map(|&(_, level)| level)
}

pub(crate) fn is_suffix(c: char) -> bool {
    use GeneralCategory::*;
    matches!(get_general_category(c), NonspacingMark | SpacingMark | EnclosingMark) || SUFFIXES.contains(c)
}

pub(crate) fn takes_dot(name: &str) -> bool {
    !matches!(name, ":" | "::" | ":=" | "$" | "?" | "->" | "." | ".." | "...")
}

pub(crate) fn takes_suffix(name: &str, level: Level) -> bool {
    use Level::*;
    !matches!(level, None | Assignment | Conditional | Or | And | Declaration | Dot)
        && !matches!(name, "<:" | ">:" | ":" | ".." | "$")
}

/// The head of the `Expr` of an operator that is syntax and not a function, such as `+=` and `.&&`.
pub(crate) fn syntactic_head(name: &str, dotted: bool) -> Option<&'static str> {
    const DOTTED: [&str; 26] = [
        ".=", ".&&", ".||", ".+=", ".-=", ".*=", "./=", ".//=", ".\\=", ".^=", ".%=", ".<<=", ".>>=", ".>>>=", ".|=",
        ".&=", ".:=", ".$=", ".÷=", ".⊻=", ".≔", ".≕", ".⩴", ".->", "..", "....",
    ];
    DOTTED.iter().find(|head| &head[1..] == name).map(|head| &head[usize::from(!dotted)..])
}
