//! The types that a save can hold.

use crate::load_without_error;
use engine::{SaveData, SaveError, Saves, toml};
use proptest::{prelude::*, test_runner::RngSeed};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    collections::{BTreeMap, HashSet},
    fmt::Debug,
    fs,
};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Wrapper<T> {
    value: T,
}

impl<T: Default + Serialize + DeserializeOwned> SaveData for Wrapper<T> {
    const VERSION: u32 = 1;
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
enum Item {
    #[default]
    Empty,
    Key(Option<u8>),
    Pair(u8, char),
    Sword {
        damage: Option<f32>,
    },
}

#[track_caller]
fn assert_round_trip<T: Debug + Default + PartialEq + Serialize + DeserializeOwned>(value: T) {
    let (mut saves, expected) = (Saves::in_memory(), Wrapper { value });
    saves.save("value", &expected).unwrap();
    assert_eq!(load_without_error::<Wrapper<T>>(&mut saves, "value"), expected);
}

#[test]
fn none_round_trips_in_any_position() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(default)]
    struct Limit {
        seconds: Option<u32>,
        tags: HashSet<u8>,
    }

    impl Default for Limit {
        fn default() -> Self {
            Self { seconds: Some(60), tags: HashSet::new() }
        }
    }

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        limit: Limit,
    }

    assert_round_trip::<[Option<usize>; 15]>(std::array::from_fn(|index| (index % 4 == 1).then_some(index)));
    assert_round_trip(vec![Item::Empty, Item::Key(None), Item::Pair(1, 'é'), Item::Sword { damage: None }]);
    assert_round_trip(Limit { seconds: None, tags: (0..20).collect() });
    assert_round_trip(Flattened { limit: Limit { seconds: None, tags: HashSet::new() } });
    assert_round_trip(((), Some(()), Some(BTreeMap::from([("$none".to_owned(), true)]))));
}

/// Released games wrote their files with `toml::to_string`.
#[test]
fn a_value_without_none_has_the_text_that_the_toml_crate_writes() {
    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Sample {
        integers: (i8, u64, i128, u128),
        floats: (f32, f64, f32),
        date: Option<toml::value::Datetime>,
        items: Vec<Item>,
        by_index: BTreeMap<u8, Wrapper<String>>,
        by_flag: BTreeMap<bool, char>,
    }

    let expected = Wrapper {
        value: Sample {
            integers: (-1, u64::MAX, i128::MIN, u128::MAX),
            floats: (0.1, 1e300, f32::INFINITY),
            date: "1979-05-27T07:32:00Z".parse().ok(),
            items: vec![Item::Empty, Item::Key(Some(1)), Item::Pair(2, 'x'), Item::Sword { damage: Some(1.5) }],
            by_index: BTreeMap::from([(3, Wrapper { value: "a\nb".into() })]),
            by_flag: BTreeMap::from([(true, 'y')]),
        },
    };
    let body = toml::to_string(&BTreeMap::from([("data", &expected)])).unwrap();
    let directory = tempfile::tempdir().unwrap();
    let mut saves = Saves::in_folder(directory.path());
    saves.save("value", &expected).unwrap();
    let text = fs::read_to_string(directory.path().join("value.toml")).unwrap();
    assert_eq!(text, format!("version = 1\n\n{body}\n# end of save"));
    assert_eq!(load_without_error::<Wrapper<Sample>>(&mut saves, "value"), expected);
}

#[test]
fn a_value_that_cannot_be_encoded_is_refused() {
    type ByPosition = Wrapper<BTreeMap<[u8; 2], u8>>;
    let mut saves = Saves::in_memory();
    let result = saves.save::<ByPosition>("value", &Wrapper { value: BTreeMap::from([([1, 2], 3)]) });
    assert!(matches!(result, Err(SaveError::Unsupported { cause, .. }) if cause.contains("map key")));
    assert_eq!(load_without_error::<ByPosition>(&mut saves, "value"), ByPosition::default());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

    #[test]
    fn nested_options_round_trip(
        list: Vec<Option<Option<(Option<i64>, f32)>>>,
        map in prop::collection::btree_map(any::<i16>(), any::<Option<String>>(), 0..5),
        nested: Option<Option<Option<bool>>>,
    ) {
        assert_round_trip((list, map));
        assert_round_trip(nested);
    }
}
