//! A move of any game.

use std::any::Any;
use std::fmt;

/// A boxed move. It may only be given to the game that it came from.
pub struct AnyMove(Box<dyn DynMove>);

/// The bounds of `Game::Move`, in a form that works as a trait object.
trait DynMove: Any + Send + fmt::Debug {
    fn duplicate(&self) -> AnyMove;
    fn equals(&self, other: &AnyMove) -> bool;
}

impl<M: Any + Send + fmt::Debug + Clone + Eq> DynMove for M {
    fn duplicate(&self) -> AnyMove {
        AnyMove::new(self.clone())
    }

    fn equals(&self, other: &AnyMove) -> bool {
        self == other.downcast::<M>()
    }
}

impl AnyMove {
    pub(crate) fn new<M: Any + Send + fmt::Debug + Clone + Eq>(mv: M) -> Self {
        Self(Box::new(mv))
    }

    pub(crate) fn downcast<M: Any>(&self) -> &M {
        let mv: &dyn Any = &*self.0;
        mv.downcast_ref().expect("a move stays with its own game")
    }
}

impl Clone for AnyMove {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

impl PartialEq for AnyMove {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other)
    }
}

impl Eq for AnyMove {}

impl fmt::Debug for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
