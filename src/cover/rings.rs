//! Questions 4 and 5: circular lists whose nodes can leave and come back.
//!
//! A link is an index into a vector, where C has a pointer. A node that leaves its ring keeps its
//! own two links, so it knows where it was:
//!
//! ```text
//!    a <--> x <--> b         a <---------> b
//!                            ^             ^
//!                            +----- x -----+
//! ```

/// A node's number.
pub type Node = usize;

/// Nodes, each in a ring. A node that is alone is its own neighbour on both sides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rings {
    /// The node before and the node after each one. With 32 bits, twice as many fit in the cache.
    links: Vec<(u32, u32)>,
}

impl Rings {
    /// The nodes `0..count`, each alone.
    pub fn new(count: usize) -> Self {
        let count = u32::try_from(count).expect("a node's number has 32 bits");
        Self { links: (0..count).map(|node| (node, node)).collect() }
    }

    /// The node before this one.
    #[inline]
    pub fn previous(&self, node: Node) -> Node {
        self.links[node].0 as Node
    }

    /// The node after this one.
    #[inline]
    pub fn next(&self, node: Node) -> Node {
        self.links[node].1 as Node
    }

    /// Changes one link: the node before `node` is now `to`.
    #[inline]
    pub fn set_previous(&mut self, node: Node, to: Node) {
        self.links[node].0 = to as u32;
    }

    /// Changes one link: the node after `node` is now `to`.
    #[inline]
    pub fn set_next(&mut self, node: Node, to: Node) {
        self.links[node].1 = to as u32;
    }

    /// The other nodes of the ring of `head`, in order.
    pub fn after(&self, head: Node) -> impl Iterator<Item = Node> {
        let around = std::iter::successors(Some(self.next(head)), |&node| Some(self.next(node)));
        around.take_while(move |&node| node != head)
    }

    /// Question 4. Puts `node`, which is alone, at the end of the ring of `head`: just before it.
    pub fn link_last(&mut self, head: Node, node: Node) {
        // Exercise: put the node between the ring's last node and its head
        let last = self.previous(head);
        self.set_previous(node, last);
        self.set_next(node, head);
        self.set_next(last, node);
        self.set_previous(head, node);
    }

    /// Question 5. Takes `node` out of its ring, and leaves its own links as they are.
    #[inline]
    pub fn unlink(&mut self, node: Node) {
        // Exercise: make the node's two neighbours point at each other
        let (before, after) = (self.previous(node), self.next(node));
        self.set_next(before, after);
        self.set_previous(after, before);
    }

    /// Question 5. Puts `node` back between the two nodes that its own links name.
    #[inline]
    pub fn relink(&mut self, node: Node) {
        // Exercise: make the node's two neighbours point at it again
        let (before, after) = (self.previous(node), self.next(node));
        self.set_next(before, node);
        self.set_previous(after, node);
    }
}
