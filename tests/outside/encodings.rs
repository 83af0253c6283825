//! The shipped encodings.

use testing::check_encodings;

/// Stored models name their encoding, so a line of this snapshot may be added but never changed.
#[test]
fn released_encodings_do_not_change() {
    use parlor::games::{alchemize, coyote, dominoes, kuhn, leduc, rps, werewolf};

    let digests = [
        check_encodings(&testing::open::<coyote::Coyote>("")),
        check_encodings(&testing::open::<coyote::Coyote>("players=10")),
        check_encodings(&testing::open::<dominoes::Dominoes>("")),
        check_encodings(&testing::open::<werewolf::Werewolf>("citizens=6,wolves=2")),
        check_encodings(&kuhn::Kuhn::default()),
        check_encodings(&leduc::Leduc::default()),
        check_encodings(&testing::open::<rps::Rps>("")),
        check_encodings(&testing::open::<alchemize::Alchemize>("")),
    ];
    insta::assert_snapshot!(digests.concat());
}
